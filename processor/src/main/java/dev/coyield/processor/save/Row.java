package dev.coyield.processor.save;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** One row of a machine's table, as the runtime's {@code SavePoints} reads it. */
final class Row {
  private final StringBuilder text;

  Row(String kind) {
    this.text = new StringBuilder(kind);
  }

  /** Adds a fact, unless its value is empty. */
  Row add(String name, Object value) {
    String written =
        value instanceof Collection<?> all
            ? all.stream().map(String::valueOf).collect(joining(" "))
            : value.toString();
    if (!written.isEmpty()) {
      text.append("; ").append(name).append(' ').append(written);
    }
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
