package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One line of a table or an outline: a kind, and facts that each have a tag. A saved game stores
 * only what stands before the bar.
 *
 * <pre>
 * variable; name kills; type int | field 2
 * </pre>
 */
final class Row {
  private static final String CHECK = "check ";

  final String kind;
  final String stored;
  private final Map<String, String> facts = new HashMap<>();

  Row(String line) {
    int bar = line.indexOf(" | ");
    this.stored = bar < 0 ? line : line.substring(0, bar);
    List<String> parts = split(stored, "; ");
    this.kind = parts.isEmpty() ? "" : parts.remove(0);
    if (bar >= 0) {
      parts.addAll(split(line.substring(bar + 3), "; "));
    }
    parts.forEach(this::put);
  }

  /** Makes a row of facts that format 1 has stored. */
  Row(List<String> lines) {
    lines.forEach(this::put);
    this.kind = get("kind");
    this.stored = "";
  }

  private void put(String fact) {
    int space = fact.indexOf(' ');
    if (space > 0) {
      facts.put(fact.substring(0, space), fact.substring(space + 1));
    }
  }

  /** Returns a fact, which is empty if it does not apply. */
  String get(String tag) {
    String value = facts.get(tag);
    return value == null ? "" : value;
  }

  boolean has(String tag) {
    return facts.containsKey(tag);
  }

  List<String> words(String tag) {
    return split(get(tag), " ");
  }

  /** Returns -1 if the fact does not apply. */
  int number(String tag) {
    return has(tag) ? Integer.parseInt(get(tag)) : -1;
  }

  int[] numbers(String tag) {
    List<String> words = words(tag);
    int[] numbers = new int[words.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = Integer.parseInt(words.get(i));
    }
    return numbers;
  }

  /** Needs no regular expressions, which would add much to a program that TeaVM compiles. */
  static List<String> split(String text, String separator) {
    List<String> parts = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int found = text.indexOf(separator, start);
      int end = found < 0 ? text.length() : found;
      parts.add(text.substring(start, end));
      start = end + separator.length();
    }
    return parts;
  }

  /** Ends some lines with their checksum. */
  static String sealed(String lines) {
    return lines + CHECK + Integer.toHexString(lines.hashCode());
  }

  static boolean isSeal(String line) {
    return line.startsWith(CHECK);
  }

  /** Returns the lines of a text that {@link #sealed} has made. */
  static List<String> unsealed(String text) throws SaveProblem {
    String lines = text.substring(0, text.lastIndexOf('\n') + 1);
    if (lines.isEmpty() || !text.equals(sealed(lines))) {
      throw altered();
    }
    return split(lines, "\n");
  }

  static SaveProblem altered() {
    return SaveProblem.damage("the description of a routine has been altered");
  }
}
