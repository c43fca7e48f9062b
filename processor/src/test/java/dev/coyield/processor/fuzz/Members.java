package dev.coyield.processor.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Declares those fields, methods and classes that a body mentions. */
final class Members {
  private static final Pattern WORD = Pattern.compile("\\w+");

  /** {@code STATIC} and {@code THIS} depend on whether the body has an instance to work on. */
  private static final Map<String, String> BY_NAME =
      new TreeMap<>(
          Map.of(
              "FOREVER", "private static final boolean FOREVER = true;",
              "shared", "private static int shared;\n{ shared = 3; }",
              "twice", "private STATIC int twice(int n) { return 2 * t.see(n); }",
              "tally", "private static int tally(long n, int... m) { return (int) n - m[0]; }",
              "owner", "private STATIC HomeType owner(int n) { t.see(n); return t.orNull(THIS); }",
              "Color", "private enum Color { RED, GREEN, BLUE }",
              "Inner",
                  """
                  private class Inner {
                  private final int n;
                  private Inner(int n) { this.n = t.see(n); }
                  private int read() { return n; }
                  }""",
              "Node",
                  """
                  private static class Node {
                  private int value;
                  private Node next;
                  private Node(int value) { this.value = value; }
                  private Node(int value, Node next) { this.value = value; this.next = next; }
                  private int add(int n) { return value += n; }
                  private int read() { return value; }
                  private Node last() { return next == null ? this : next; }
                  public String toString() { return "node"; }
                  }"""));

  private Members() {}

  /** Static fields are set by the constructor too, so that each run starts afresh. */
  static String of(String body, boolean areStatic) {
    Set<String> mentioned = words(body);
    StringBuilder text = new StringBuilder();
    if (areStatic) {
      text.append(
          "private static Probe t;\nprivate static Home home;\n{ t = super.t; home = this; }\n");
    }
    List<Type> fields = Stream.of(Type.values()).filter(t -> mentioned.contains(t.field)).toList();
    for (Type type : fields) {
      text.append(
          "private STATIC %s %s;\n{ %2$s = %s; }\n"
              .formatted(type.source, type.field, type.literals.get(0)));
    }
    text.append(
        fields.stream()
            .map(type -> type.field)
            .collect(joining(", ", "public Object[] fields() { return new Object[] {", "}; }\n")));
    mentioned.addAll(words(text.toString()));
    BY_NAME.forEach((name, member) -> text.append(mentioned.contains(name) ? member + "\n" : ""));
    return text.toString()
        .replace("STATIC ", areStatic ? "static " : "")
        .replace("THIS", areStatic ? "home" : "this");
  }

  static Set<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Replaces whole words. */
  static String rename(String text, Map<String, String> names) {
    return WORD.matcher(text).replaceAll(word -> names.getOrDefault(word.group(), word.group()));
  }
}
