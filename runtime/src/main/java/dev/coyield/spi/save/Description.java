package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a saved game knows about the place where a machine stood, or a lambda was written. Its text
 * is part of the stored format: a line for each fact, a line for each variable, and a checksum.
 *
 * <pre>
 * kind point
 * class game.Quests
 * signature hunt(int)
 * line 14
 * label hunt
 * variable kills: int
 * check 5f3a19c0
 * </pre>
 */
final class Description {
  // The kinds. A machine that has not run yet is at its start.
  static final String START = "start";
  static final String POINT = "point";
  static final String ENDED = "ended";
  static final String LAMBDA = "lambda";

  // The facts about the method.
  static final String CATALOGUE = "catalogue";
  static final String CLASS = "class";
  static final String SIGNATURE = "signature";
  static final String FILE = "file";

  /** The kind of machine and the type of its result or elements. */
  static final String GIVES = "gives";

  /** The hash of the whole body's text. */
  static final String BODY = "body";

  /** The labels that stand for this point alone, innermost first. */
  static final String LABEL = "label";

  /** The hash of the point's or the lambda's own text. */
  static final String TEXT = "text";

  /** Where several share that text: which of them this is, from 1. */
  static final String TWIN = "twin";

  /** The type that the point resumes with, or the lambda's interface. */
  static final String RESULT = "result";

  /** The hash of the expressions whose operands the point holds. */
  static final String OPERANDS = "operands";

  /** The hash of the rest of each {@code try} in whose {@code finally} the point lies. */
  static final String FINALLY = "finally";

  // These two number today's variables, so they are not stored.
  static final String NEEDS = "needs";
  static final String RESETS = "resets";

  private static final String KIND = "kind";
  private static final String VARIABLE = "variable ";
  private static final String CHECK = "check ";

  private final Map<String, String> facts;

  /** Each is a name, a colon and a type, in the order of the saved values. */
  final List<String> variables;

  private Description(Map<String, String> facts, List<String> variables) {
    this.facts = facts;
    this.variables = variables;
  }

  /** Reads one row of a {@link SavePoints} table. */
  static Description ofRow(String row) {
    Map<String, String> facts = new LinkedHashMap<>();
    for (String fact : (KIND + " " + row).split("; ", -1)) {
      put(facts, fact);
    }
    return new Description(facts, Collections.emptyList());
  }

  /** Reads what {@link #text} wrote. */
  static Description parse(String text) throws SaveProblem {
    int end = text.lastIndexOf('\n') + 1;
    String content = text.substring(0, end);
    if (!text.substring(end).equals(checksum(content))) {
      throw SaveProblem.damage("the description of a routine has been altered");
    }
    Map<String, String> facts = new LinkedHashMap<>();
    List<String> variables = new ArrayList<>();
    for (String line : content.split("\n", -1)) {
      if (line.startsWith(VARIABLE)) {
        variables.add(line.substring(VARIABLE.length()));
      } else {
        put(facts, line);
      }
    }
    return new Description(facts, variables);
  }

  private static void put(Map<String, String> facts, String fact) {
    int space = fact.indexOf(' ');
    if (space > 0) {
      facts.put(fact.substring(0, space), fact.substring(space + 1));
    }
  }

  private static String checksum(String content) {
    return CHECK + Integer.toHexString(content.hashCode());
  }

  String text() {
    StringBuilder text = new StringBuilder();
    facts.forEach((name, value) -> text.append(name).append(' ').append(value).append('\n'));
    variables.forEach(variable -> text.append(VARIABLE).append(variable).append('\n'));
    return text + checksum(text.toString());
  }

  Description with(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(facts);
    more.put(name, value);
    return new Description(more, variables);
  }

  /** Describes a place in the method that this describes. */
  Description at(Description row, String... needed) {
    Map<String, String> all = new LinkedHashMap<>(facts);
    all.putAll(row.facts);
    all.remove(NEEDS);
    all.remove(RESETS);
    return new Description(all, Arrays.asList(needed));
  }

  /** Returns a fact, which is empty if it does not apply. */
  String get(String name) {
    return facts.getOrDefault(name, "");
  }

  String kind() {
    return get(KIND);
  }

  List<String> labels() {
    return get(LABEL).isEmpty()
        ? Collections.emptyList()
        : Arrays.asList(get(LABEL).split(" ", -1));
  }

  /** The place as a stack trace shows it. */
  String where() {
    String method = get(SIGNATURE).replaceFirst("\\(.*", "");
    return get(CLASS) + "." + method + "(" + get(FILE) + ":" + get("line") + ")";
  }

  /** How a message names a variable. The compiler's own have a phrase for a name. */
  static String nameOf(String variable) {
    String name = variable.substring(0, Math.max(0, variable.indexOf(':')));
    return name.contains(" ") ? name.replaceFirst(" #.*", "") : "the variable '" + name + "'";
  }
}
