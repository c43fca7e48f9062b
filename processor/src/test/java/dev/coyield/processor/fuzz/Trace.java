package dev.coyield.processor.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;

/** What one run did, a line for each event, in words that do not depend on where the code is. */
final class Trace {
  private final List<String> lines = new ArrayList<>();

  void add(String event, Object... values) {
    StringBuilder line = new StringBuilder(event);
    for (Object value : values) {
      line.append(' ').append(describe(value));
    }
    lines.add(line.toString());
  }

  void addInAnyOrder(String event, List<?> values) {
    values.stream().map(value -> event + " " + describe(value)).sorted().forEach(lines::add);
  }

  /** The first line that differs from the twin's, after a few that agree; null if none does. */
  String differenceFrom(Trace twin) {
    if (lines.equals(twin.lines)) {
      return null;
    }
    int first = Arrays.mismatch(lines.toArray(), twin.lines.toArray());
    return lines.subList(Math.max(0, first - 5), first).stream()
            .map(line -> "  both:      " + line + "\n")
            .collect(joining())
        + ("  plain:     " + twin.line(first) + "\n")
        + ("  coroutine: " + line(first) + "\n")
        + ("  (line " + (first + 1) + " of the trace)");
  }

  private String line(int index) {
    return index < lines.size() ? lines.get(index) : "(end of trace)";
  }

  private static String describe(Object value) {
    if (value == null || value instanceof String) {
      return value == null ? "null" : "\"" + value + "\"";
    } else if (value instanceof int[] ints) {
      return Arrays.toString(ints);
    } else if (value instanceof Object[] array) {
      return Arrays.stream(array).map(Trace::describe).collect(joining(", ", "[", "]"));
    } else if (value instanceof Throwable failure) {
      return describeFailure(failure);
    } else if (value instanceof IntSupplier) {
      return value instanceof Props.Counter ? value.toString() : "supplier";
    }
    return value.getClass().getSimpleName() + ":" + value;
  }

  private static String describeFailure(Throwable failure) {
    String type = failure.getClass().getSimpleName();
    if (failure instanceof Props.Numbered || failure instanceof AssertionError) {
      return type + "(" + failure.getMessage() + ")" + describe(failure.getSuppressed());
    }
    // The JVM's own messages name variables, and in hot code its exceptions suppress nothing.
    return failure instanceof IllegalStateException
        ? type + describe(failure.getSuppressed())
        : type;
  }
}
