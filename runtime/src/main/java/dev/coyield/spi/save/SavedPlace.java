package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a saved game knows about the place where a machine stood, or a lambda was written. It needs
 * none of today's code. Its text is part of the stored format, and numbers the variables and the
 * statements of its method's {@link Outline}.
 *
 * <pre>
 * point; line 14; statement 3; label hunt; claim was_7079c59b; result void; needs 0 2
 * check 5f3a19c0
 * </pre>
 */
public final class SavedPlace {
  // The kinds. A machine that has not run yet is at its start.
  static final String START = "start";
  static final String POINT = "point";
  static final String ENDED = "ended";
  static final String LAMBDA = "lambda";
  static final String BLOCK = "block";

  private static final String VARIABLE_1 = "variable ";

  final Row facts;

  /** The rows of its outline that have these names. In format 1 they are the facts. */
  final Row method;

  final Row source;

  /** In the order of the saved values: those that are needed, and then the spare ones. */
  final List<Variable> values = new ArrayList<>();

  final int needed;
  final int statement;

  /** For each value. Both are empty if none is made. */
  final int[] madeDepths;

  final boolean[] kept;

  /** Null in format 1. */
  private final @Nullable Outline outline;

  // Threads that race to build this get equal results.
  private @Nullable String text;

  SavedPlace(Outline outline, Row facts) {
    this.outline = outline;
    this.facts = facts;
    this.method = outline.method;
    this.source = outline.source;
    this.needed = facts.words("needs").size();
    this.statement = Math.max(0, facts.number("statement"));
    if (!facts.kind.equals(START) && !facts.kind.equals(ENDED)) {
      outline.statements.get(statement); // It fails if the number is damaged.
    }
    Map<String, Integer> depths = new HashMap<>();
    for (String made : facts.words("made")) {
      List<String> pair = Row.split(made, ":");
      depths.put(pair.get(0), Integer.valueOf(pair.get(1)));
    }
    List<String> numbers = facts.words("needs");
    numbers.addAll(facts.words("spare"));
    numbers.forEach(number -> values.add(outline.variables.get(Integer.parseInt(number))));
    Set<String> keptNumbers = new HashSet<>(facts.words("kept"));
    this.madeDepths = new int[depths.isEmpty() ? 0 : numbers.size()];
    this.kept = new boolean[madeDepths.length];
    for (int i = 0; i < madeDepths.length; i++) {
      madeDepths[i] = depths.getOrDefault(numbers.get(i), 0);
      kept[i] = keptNumbers.contains(numbers.get(i));
    }
  }

  /** Format 1 has a line for each fact, and one for each variable. */
  private SavedPlace(List<String> lines) {
    for (String line : lines) {
      if (line.startsWith(VARIABLE_1)) {
        values.add(Variable.ofFormat1(line.substring(VARIABLE_1.length())));
      }
    }
    this.outline = null;
    this.facts = new Row(lines);
    this.method = facts;
    this.source = facts;
    this.needed = values.size();
    this.statement = 0;
    this.madeDepths = new int[0];
    this.kept = new boolean[0];
  }

  /**
   * Reads a form's description and outline, of any format. Returns null unless they are those of a
   * coroutine's machine.
   *
   * @throws SaveProblem if they are damaged
   */
  public static @Nullable SavedPlace of(String description, @Nullable String outline)
      throws SaveProblem {
    if (description.indexOf('\n') < 0) {
      return null;
    }
    SavedPlace place = parse(description, outline == null ? null : Outline.parse(outline));
    return place.isLambda() ? null : place;
  }

  static SavedPlace parse(String description, @Nullable Outline outline) throws SaveProblem {
    List<String> lines = Row.unsealed(description);
    try {
      SavedPlace place =
          outline == null ? new SavedPlace(lines) : new SavedPlace(outline, new Row(lines.get(0)));
      String kind = place.facts.kind;
      boolean isKnown = kind.equals(START) || kind.equals(POINT) || kind.equals(ENDED);
      if (place.line() < 0 || !(isKnown || place.isLambda())) {
        throw Row.altered();
      }
      place.text = description;
      return place;
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw Row.altered();
    }
  }

  String text() {
    String known = text;
    if (known == null) {
      known = Row.sealed(facts.stored + "\n");
      text = known;
    }
    return known;
  }

  boolean isOfFormat1() {
    return outline == null;
  }

  Outline outline() {
    return Objects.requireNonNull(outline);
  }

  boolean isLambda() {
    return facts.kind.equals(LAMBDA);
  }

  /** The canonical name of the class, a dot and the name of the method. */
  String qualifiedMethod() {
    return method.get("class").replace('$', '.') + "." + methodName();
  }

  private String methodName() {
    String signature = method.get("signature");
    return signature.substring(0, Math.max(0, signature.indexOf('(')));
  }

  /** The erased types of the parameters, in their parentheses. */
  String parameters() {
    return method.get("signature").substring(methodName().length());
  }

  /** Returns the simple name of the class and the method's name, as in {@code Smith.talk}. */
  public String method() {
    String type = method.get("class");
    int start = Math.max(type.lastIndexOf('.'), type.lastIndexOf('$')) + 1;
    return type.substring(start) + "." + methodName();
  }

  /** Returns the point's innermost label, or null. */
  public @Nullable String label() {
    List<String> labels = facts.words("label");
    return labels.isEmpty() ? null : labels.get(0);
  }

  /** Returns the line in the code that was saved. */
  public int line() {
    return facts.number("line");
  }

  /** Returns the place as a stack trace shows it. */
  public String where() {
    return method.get("class") + "." + methodName() + "(" + source.get("file") + ":" + line() + ")";
  }

  /** Picks {@code this} from the saved values. Returns null for a static method. */
  public @Nullable Object self(@Nullable Object[] saved) {
    return hasSelf() && saved.length > 0 ? saved[0] : null;
  }

  boolean hasSelf() {
    return !values.isEmpty() && values.get(0).role.equals(Variable.THIS);
  }

  /** Picks the user's variables from the saved values, by their names. */
  public Map<String, @Nullable Object> variables(@Nullable Object[] saved) {
    Map<String, Object> variables = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(needed, saved.length); i++) {
      if (values.get(i).isTheUsers()) {
        variables.put(values.get(i).name, saved[i]);
      }
    }
    return Collections.unmodifiableMap(variables);
  }

  /** Returns the refusal of what was saved here. Neither text ends with a full stop. */
  SaveProblem misfit(String reason, String remedy) {
    String subject =
        isLambda()
            ? "The lambda saved in "
            : facts.kind.equals(BLOCK) ? "The block saved in " : "What was saved at ";
    return SaveProblem.misfit(
        subject + where() + " does not fit today's code: " + reason + ". " + remedy + ".");
  }
}
