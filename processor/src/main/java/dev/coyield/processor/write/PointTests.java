package dev.coyield.processor.write;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells what the runtime asks about a machine's {@code point}. Each is null if none passes. */
final class PointTests {
  private final Machine machine;

  PointTests(Machine machine) {
    this.machine = machine;
  }

  @Nullable String inTry() {
    List<String> tests = ranges(point -> point.inTry() && point.onlyWhile().isEmpty());
    for (int i = 0; i < machine.points().size(); i++) {
      for (Variable generator : machine.points().get(i).onlyWhile()) {
        String field = requireNonNull(machine.fieldOf().get(generator)).name();
        tests.add("point == " + (i + 1) + " && " + field + " != null");
      }
    }
    return anyOf(tests);
  }

  @Nullable String inFinally() {
    return anyOf(ranges(Machine.Point::inFinally));
  }

  @Nullable String opensResource() {
    return anyOf(ranges(point -> point.kind() == Suspension.AWAIT_RESOURCE));
  }

  private List<String> ranges(Predicate<Machine.Point> test) {
    BitSet passing = new BitSet();
    for (int point = 1; point <= machine.points().size(); point++) {
      passing.set(point, test.test(machine.points().get(point - 1)));
    }
    List<String> ranges = new ArrayList<>();
    for (int first = passing.nextSetBit(0); first >= 0; ) {
      int last = passing.nextClearBit(first) - 1;
      if (passing.cardinality() == machine.points().size()) {
        ranges.add("true");
      } else {
        ranges.add(
            first == last ? "point == " + first : "point >= " + first + " && point <= " + last);
      }
      first = passing.nextSetBit(last + 1);
    }
    return ranges;
  }

  private static @Nullable String anyOf(List<String> tests) {
    return tests.isEmpty()
        ? null
        : tests.stream()
            .map(test -> tests.size() > 1 && test.contains("&&") ? "(" + test + ")" : test)
            .collect(Collectors.joining("\n    || "));
  }
}
