package dev.coyield.processor.save;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One row of a machine's table, as the runtime's {@code Row} reads it. A saved game stores only
 * what stands before the bar.
 *
 * <pre>
 * variable; name kills; type int | field 2
 * </pre>
 */
final class Row {
  private final String kind;
  private final Map<String, String> stored = new LinkedHashMap<>();
  private final Map<String, String> unstored = new LinkedHashMap<>();

  Row(String kind) {
    this.kind = kind;
  }

  /** Sets a fact, unless its value is empty. */
  Row add(String name, Object value) {
    return put(stored, name, value);
  }

  /** Sets a fact that only today's code needs. */
  Row addUnstored(String name, Object value) {
    return put(unstored, name, value);
  }

  private Row put(Map<String, String> facts, String name, Object value) {
    String written =
        value instanceof Collection<?> all
            ? all.stream().map(String::valueOf).collect(joining(" "))
            : value.toString();
    if (!written.isEmpty()) {
      facts.put(name, name + " " + written);
    }
    return this;
  }

  String storedText() {
    return stored.isEmpty() ? kind : kind + "; " + String.join("; ", stored.values());
  }

  @Override
  public String toString() {
    return storedText() + (unstored.isEmpty() ? "" : " | " + String.join("; ", unstored.values()));
  }
}
