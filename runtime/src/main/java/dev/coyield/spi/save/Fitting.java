package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The rules by which a saved place is found again in an edited method, and fits there. */
final class Fitting {
  private static final String KEEP_THE_OLD = "Keep the old method beside the new one";

  private final SavedPlace saved;
  private final Table table;
  private final Comparison comparison;
  private final String claim;
  private final String noun;

  /** Whether today's place has the label that a refusal names. */
  private boolean isClaimed;

  private boolean isFoundByLabel;

  Fitting(SavedPlace saved, Table table) {
    this.saved = saved;
    this.table = table;
    this.comparison = saved.outline().comparedWith(table.outline);
    this.claim = saved.facts.get("claim");
    this.noun = isPoint() ? "suspension point" : saved.facts.kind;
  }

  private boolean isPoint() {
    return saved.facts.kind.equals(SavedPlace.POINT);
  }

  /** Returns the place in today's table. */
  SavedPlace place() throws SaveProblem {
    String was = givenBy(saved.method);
    if (!saved.isLambda() && !was.equals(givenBy(table.outline.method)) && !isBlock()) {
      throw saved.misfit(
          "it was a " + was + ", and is now a " + givenBy(table.outline.method), KEEP_THE_OLD);
    }
    if (!saved.facts.has("statement")) {
      return table.placesOf(saved.facts.kind).get(0);
    }
    SavedPlace today = locate();
    if (isPoint()) {
      checkResult(today);
      checkWhatIsUnderWay(today);
    } else if (!same(today, "result")) {
      throw misfit(
          "it was a " + saved.facts.get("result") + ", and is now a " + today.facts.get("result"),
          "Give the lambda its old type");
    }
    return today;
  }

  private boolean isBlock() {
    return saved.facts.kind.equals(SavedPlace.BLOCK);
  }

  static String givenBy(Row method) {
    return method.get("kind").replace('-', ' ') + " of " + method.get("gives");
  }

  /** For each value of today's place, its index among the saved ones, or -1 if it starts anew. */
  int[] sourcesOf(SavedPlace today) throws SaveProblem {
    return new VariableFitting(saved, today, comparison, this::misfit).sources();
  }

  private SavedPlace locate() throws SaveProblem {
    List<SavedPlace> claiming = labelled(claim);
    isClaimed = !claiming.isEmpty();
    if (isClaimed) {
      return oneOf(claiming, claim);
    }
    List<String> labels = saved.facts.words("label");
    for (String label : labels) {
      List<SavedPlace> places = labelled(label);
      isFoundByLabel = !places.isEmpty();
      if (isFoundByLabel) {
        return oneOf(places, label);
      }
    }
    for (String label : labels) {
      // One that only claimed an older point may go when those saves no longer matter.
      if (!isClaim(label)) {
        throw misfit(
            "the label '" + label + "' no longer stands for one " + noun,
            "Put that label back, once, on a statement that has one point of its own");
      }
    }
    return byPairing();
  }

  private static boolean isClaim(String label) {
    return label.startsWith("was_") && label.length() == "was_01234567".length();
  }

  private List<SavedPlace> labelled(String label) {
    return where(place -> place.facts.words("label").contains(label));
  }

  private List<SavedPlace> where(Predicate<SavedPlace> test) {
    List<SavedPlace> places = new ArrayList<>();
    for (SavedPlace place : table.placesOf(saved.facts.kind)) {
      if (test.test(place) && (!isPoint() || same(place, "part"))) {
        places.add(place);
      }
    }
    return places;
  }

  /** A label stands for one point, but for all the lambdas of its statement. */
  private SavedPlace oneOf(List<SavedPlace> places, String label) throws SaveProblem {
    places.removeIf(place -> !isPoint() && !(same(place, "part") && isAlike(place)));
    if (places.size() != 1) {
      throw misfit(
          "the statement with the label '" + label + "' is no longer like the one that held it",
          "Change only literals and the bodies of lambdas in that statement");
    }
    return places.get(0);
  }

  private SavedPlace byPairing() throws SaveProblem {
    List<Integer> matches =
        comparison.isUnchanged
            ? List.of(saved.statement)
            : Pairing.matches(comparison.old, saved.statement, comparison.today);
    if (matches.size() == 1) {
      int statement = matches.get(0);
      List<SavedPlace> places = where(place -> place.statement == statement && same(place, "part"));
      if (places.isEmpty()) {
        throw misfit("its statement no longer has such a " + noun, "Undo that edit");
      }
      return places.get(0);
    }
    String remedy =
        isPoint()
            ? "Put the label " + claim + " on the statement whose point is to take it over"
            : "Put the label " + claim + " on a statement like the one that held it";
    throw saved.misfit(whyNot(matches), remedy);
  }

  private String whyNot(List<Integer> matches) {
    if (!matches.isEmpty()) {
      return "it could be at line "
          + lineOf(matches.get(0))
          + " or at line "
          + lineOf(matches.get(1));
    }
    List<Integer> candidates =
        Pairing.candidates(comparison.old, saved.statement, comparison.today);
    if (candidates.isEmpty()) {
      return "no " + (isPoint() ? noun : "statement") + " in the same branch is like it any more";
    }
    int nearest = candidates.get(0);
    for (int candidate : candidates) {
      if (Math.abs(candidate - saved.statement) < Math.abs(nearest - saved.statement)) {
        nearest = candidate;
      }
    }
    int moved = Pairing.moved(comparison.old, saved.statement, comparison.today, nearest);
    return "going on at line "
        + lineOf(nearest)
        + " could repeat or skip the statement at line "
        + lineOf(moved);
  }

  private String lineOf(int statement) {
    return table.outline.statements.get(statement).get("line");
  }

  private void checkResult(SavedPlace today) throws SaveProblem {
    boolean isUsed = today.facts.has("used");
    if (!same(today, "result") && (isUsed || !isClaimed)) {
      throw misfit(
          "its result was "
              + saved.facts.get("result")
              + ", and is now "
              + today.facts.get("result"),
          "Give the suspension point its old type");
    }
    boolean keepsItsMeaning =
        isFoundByLabel
            ? isAlike(today) && !swapsLiterals(today)
            : comparison.old.texts[saved.statement] == comparison.today.texts[today.statement];
    if (isUsed && !isClaimed && !keepsItsMeaning) {
      throw saved.misfit(
          "the body uses its result, and what it awaits has changed",
          "If the old result means the same there, put the label " + claim + " on its statement");
    }
  }

  private boolean isAlike(SavedPlace today) {
    return comparison.old.shapes[saved.statement] == comparison.today.shapes[today.statement];
  }

  /** Whether a literal has changed to the value that another one had. */
  private boolean swapsLiterals(SavedPlace today) {
    List<String> old = saved.facts.words("literals");
    List<String> now = today.facts.words("literals");
    for (int i = 0; i < Math.min(old.size(), now.size()); i++) {
      if (!now.get(i).equals(old.get(i)) && old.contains(now.get(i))) {
        return true;
      }
    }
    return false;
  }

  private void checkWhatIsUnderWay(SavedPlace today) throws SaveProblem {
    if (!(onlyClosesItsLoop(saved) && onlyClosesItsLoop(today))
        && !comparison.readTheSame(saved.facts.get("finally"), today.facts.get("finally"))) {
      throw misfit(
          "it is or was in a finally block, and the rest of that try statement has changed",
          "Undo that edit");
    }
    if (!comparison.readTheSame(saved.facts.get("operands"), today.facts.get("operands"))) {
      throw misfit("it holds or held operands, and their expression has changed", "Undo that edit");
    }
  }

  /** Whether it closes a loop over Co.each, and no edit of that can change what is pending. */
  private static boolean onlyClosesItsLoop(SavedPlace place) {
    boolean only = place.facts.get("part").equals("close");
    for (Variable value : place.values) {
      only &=
          !(value.role.equals("jump")
              && (value.name.contains("BREAK") || value.name.contains("CONTINUE")));
    }
    List<Row> rows = place.outline().statements;
    for (int i = place.statement; only && i >= 0; i = rows.get(i).number("in")) {
      only = !rows.get(i).get("arm").equals("finally");
    }
    return only;
  }

  private boolean same(SavedPlace today, String fact) {
    return today.facts.get(fact).equals(saved.facts.get(fact));
  }

  private SaveProblem misfit(String reason, String remedy) {
    return saved.misfit(
        reason,
        isPoint() && !isClaimed
            ? remedy + ", or let a point that fits take it over with the label " + claim
            : remedy);
  }
}
