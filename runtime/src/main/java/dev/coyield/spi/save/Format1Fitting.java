package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rules under which saves of format 1 were written. They have no outline, so a place is found
 * by its label or by its exact text. Today's table has those facts under tags that end in 1.
 */
final class Format1Fitting {
  private final SavedPlace saved;
  private final Table table;
  private final String noun;

  Format1Fitting(SavedPlace saved, Table table) {
    this.saved = saved;
    this.table = table;
    this.noun = saved.isLambda() ? "lambda" : "suspension point";
  }

  /** Returns the place in today's table. */
  SavedPlace place() throws SaveProblem {
    SavedPlace today = locate();
    String gives = Fitting.givenBy(table.outline.method);
    String result = saved.facts.get("result");
    if (!saved.isLambda() && !gives.equals(saved.facts.get("gives"))) {
      throw saved.misfit(
          "it was a " + saved.facts.get("gives") + ", and is now a " + gives,
          "Keep the old method beside the new one");
    } else if (!result.equals(today.facts.get("result"))) {
      throw saved.misfit(
          (saved.isLambda() ? "it was a " : "its result was ")
              + result
              + ", and is now "
              + today.facts.get("result"),
          "Give the " + noun + " its old type");
    } else if (!same(today.facts, "finally")) {
      throw saved.misfit(
          "it is or was in a finally block, and the rest of that try statement has changed",
          "Undo that edit");
    } else if (!same(today.facts, "operands")) {
      throw saved.misfit(
          "it holds or held operands, and their expression has changed", "Undo that edit");
    }
    return today;
  }

  private boolean same(Row today, String fact) {
    return today.get(fact + "1").equals(saved.facts.get(fact));
  }

  private SavedPlace locate() throws SaveProblem {
    List<SavedPlace> places = table.placesOf(saved.facts.kind);
    if (!saved.isLambda() && !saved.facts.kind.equals(SavedPlace.POINT)) {
      return places.get(0);
    }
    String label = saved.label();
    return label == null ? byText(places) : byLabel(places, label);
  }

  private SavedPlace byLabel(List<SavedPlace> places, String label) throws SaveProblem {
    for (SavedPlace place : places) {
      if (place.facts.words("label1").contains(label)) {
        return place;
      }
    }
    throw saved.misfit(
        "the label '" + label + "' no longer stands for one " + noun,
        "Put that label, once, on a simple statement that has no other " + noun);
  }

  private SavedPlace byText(List<SavedPlace> places) throws SaveProblem {
    List<SavedPlace> alike = new ArrayList<>(places);
    alike.removeIf(place -> !same(place.facts, "text"));
    if (alike.isEmpty()) {
      throw saved.misfit("no " + noun + " has the same text any more", "Undo that edit");
    }
    for (SavedPlace place : alike) {
      if (same(place.facts, "twin")
          && (!saved.facts.has("twin") || same(table.outline.method, "body"))) {
        return place;
      }
    }
    throw saved.misfit(
        "several " + noun + "s have or had its text, and the method's body has changed",
        "Undo the edit, or keep the old method beside the new one");
  }

  /**
   * For each value of today's place, its index among the saved ones, or -1 if it starts as null.
   */
  int[] sourcesOf(SavedPlace today) throws SaveProblem {
    Map<String, Integer> indexes = new HashMap<>();
    for (int i = 0; i < saved.values.size(); i++) {
      indexes.put(saved.values.get(i).name, i);
    }
    int[] sources = new int[today.values.size()];
    for (int i = 0; i < sources.length; i++) {
      Variable variable = today.values.get(i);
      sources[i] = i < today.needed ? indexes.getOrDefault(variable.nameInFormat1(), -1) : -1;
      if (sources[i] >= 0) {
        checkType(saved.values.get(sources[i]), variable);
      } else if (i < today.needed && !variable.isOptional()) {
        throw saved.misfit(
            "it now needs " + variable.phrase() + ", which was not saved",
            saved.isLambda()
                ? "Let the lambda capture only what it did"
                : "Keep the old name, or set it after the suspension point");
      }
    }
    return sources;
  }

  private void checkType(Variable old, Variable variable) throws SaveProblem {
    if (!old.type.equals(variable.type) && !variable.role.equals(Variable.THIS)) {
      throw saved.misfit(
          variable.phrase() + " was saved as " + old.type + ", and is now " + variable.type,
          "Give it its old type");
    }
  }
}
