package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The text of {@code ShippedScripts}. For each coroutine and block it has the outline and then the
 * places, exactly as a saved game would store them.
 */
public final class Shipment {
  private static final String FIRST_ROW = "method; class ";

  private final SaveLoader loader = new SaveLoader(value -> false);
  private final Set<String> misfits = new LinkedHashSet<>();

  private Shipment() {}

  /**
   * Describes the coroutines in those of the classes that are catalogues, if their owner passes.
   */
  public static String describe(Collection<Class<?>> classes, Predicate<String> isWanted) {
    Map<String, String> texts = new TreeMap<>();
    for (Class<?> type : classes) {
      for (SavePoints points : tablesIn(type)) {
        Table table = points.table();
        if (isWanted.test(table.outline.method.get("class"))) {
          texts.put(table.outline.text(), textOf(table));
        }
      }
    }
    return String.join("\n", texts.values());
  }

  private static SavePoints[] tablesIn(Class<?> type) {
    try {
      return BaseCatalogue.load(type.getName(), type.getClassLoader()).tables();
    } catch (ClassNotFoundException noCatalogue) {
      return new SavePoints[0];
    }
  }

  private static String textOf(Table table) {
    StringBuilder text = new StringBuilder(table.outline.text()).append('\n');
    for (String kind : List.of(SavedPlace.START, SavedPlace.POINT, SavedPlace.LAMBDA)) {
      table.placesOf(kind).forEach(place -> text.append(place.text()).append('\n'));
    }
    return text.toString();
  }

  /**
   * Returns a message for each described point at which a job would not fit.
   *
   * @throws SaveProblem if the text is damaged, or today's code cannot be loaded
   */
  public static List<String> misfits(String shipped) throws SaveProblem {
    Shipment shipment = new Shipment();
    List<SavedPlace> places = new ArrayList<>();
    List<String> sealed = sealedTextsIn(shipped);
    Outline outline = null;
    List<List<SavedPlace>> methods = new ArrayList<>();
    for (String text : sealed) {
      if (text.startsWith(FIRST_ROW)) {
        outline = Outline.parse(text);
        places = new ArrayList<>();
        methods.add(places);
      } else if (outline == null) {
        throw Row.altered();
      } else {
        places.add(SavedPlace.parse(text, outline));
      }
    }
    for (List<SavedPlace> method : methods) {
      shipment.check(method);
    }
    return new ArrayList<>(shipment.misfits);
  }

  /** One release's text may follow the last line of another's without a line break. */
  private static List<String> sealedTextsIn(String shipped) throws SaveProblem {
    String lines =
        shipped.replace('\r', '\n').replace("\uFEFF", "").replace(FIRST_ROW, "\n" + FIRST_ROW);
    List<String> texts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (String line : Row.split(lines, "\n")) {
      if (Row.isSeal(line.trim())) {
        texts.add(text + line.trim());
        text.setLength(0);
      } else if (!line.trim().isEmpty()) {
        text.append(line.trim()).append('\n');
      }
    }
    if (text.length() > 0) {
      throw Row.altered();
    }
    return texts;
  }

  /** The start and the lambdas get a message only where no point has said the same. */
  private void check(List<SavedPlace> places) throws SaveProblem {
    Set<String> lostClaims = new HashSet<>();
    boolean hasMethod = true;
    for (SavedPlace place : places) {
      if (place.facts.kind.equals(SavedPlace.POINT)
          && !lostClaims.contains(place.facts.get("claim"))) {
        String problem = problemOf(place);
        if (problem != null) {
          misfits.add(problem);
          lostClaims.add(place.facts.get("claim"));
        }
      }
    }
    for (SavedPlace place : places) {
      if (place.facts.kind.equals(SavedPlace.START)) {
        String problem = problemOf(place);
        hasMethod = problem == null;
        if (problem != null && lostClaims.isEmpty()) {
          misfits.add(problem);
        }
      } else if (place.isLambda() && hasMethod && canStillBeHeld(place, places, lostClaims)) {
        String problem = problemOf(place);
        if (problem != null && lostClaims.add(place.facts.get("claim"))) {
          misfits.add(problem);
        }
      }
    }
  }

  /** One that only a variable holds matters at the points at which today's code reads that. */
  private boolean canStillBeHeld(SavedPlace lambda, List<SavedPlace> places, Set<String> lostClaims)
      throws SaveProblem {
    if (!lambda.facts.has("holder")) {
      return !lambda.facts.has("unheld");
    }
    for (SavedPlace place : places) {
      int index = place.facts.words("needs").indexOf(lambda.facts.get("holder"));
      if (index >= 0
          && place.facts.kind.equals(SavedPlace.POINT)
          && !lostClaims.contains(place.facts.get("claim"))
          && loader.fit(place, null).reads(index)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable String problemOf(SavedPlace place) throws SaveProblem {
    try {
      loader.fit(place, null).reading.checkResourceTypes();
      for (String constant : place.facts.words("awaits")) {
        if (!loader.code.namesConstant(constant)) {
          throw place.misfit(
              "it waits for the constant " + constant + ", which its code no longer names",
              "Keep that field, and name it in the coroutine");
        }
      }
      return null;
    } catch (SaveProblem problem) {
      if (problem.isDamage()) {
        throw problem;
      }
      return problem.reasonAndRemedy();
    }
  }
}
