package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The jumps that leave one {@code try}, each named by a constant of the runtime's {@code Ending}.
 * Saved games hold these numbers, so each {@code break} and {@code continue} has its own, even if
 * the layout puts two alike on one line.
 */
final class Endings {
  private record Way(Stmt.Jump jump, String name) {}

  private final List<Way> ways = new ArrayList<>();

  /** The constants that are still to be recorded for each jump, in source order. */
  private final Map<Stmt.Jump, Deque<String>> unrecorded = new HashMap<>();

  private final boolean canEndNormally;

  /** Null if the region ends in one way only, apart from an exception. */
  private final @Nullable Variable ending;

  Endings(List<Stmt.Jump> jumps, boolean canEndNormally, Supplier<Variable> newVariable) {
    this.canEndNormally = canEndNormally;
    Map<String, Integer> uses = new HashMap<>();
    for (Stmt.Jump jump : jumps) {
      String kind = nameOf(jump);
      int earlier = uses.merge(kind, 1, Integer::sum) - 1;
      boolean returnsAgain = earlier > 0 && jump.target() == Target.METHOD;
      String name = earlier == 0 || returnsAgain ? kind : kind + " + " + earlier;
      unrecorded.computeIfAbsent(jump, key -> new ArrayDeque<>()).add(name);
      if (!returnsAgain) {
        ways.add(new Way(jump, name));
      }
    }
    this.ending = ways.size() + (canEndNormally ? 1 : 0) > 1 ? newVariable.get() : null;
  }

  private static String nameOf(Stmt.Jump jump) {
    if (jump.target() == Target.METHOD) {
      return jump.value() == null ? "DONE" : "RESULT";
    }
    return jump.continues() ? "CONTINUE" : "BREAK";
  }

  private static Code constant(String name) {
    return Code.of(KnownTypes.ENDING, ".", name);
  }

  boolean areRecorded() {
    return ending != null;
  }

  @Nullable Variable variable() {
    return ending;
  }

  String names() {
    return String.join(", ", ways.stream().map(Way::name).toList());
  }

  boolean includeResult() {
    return ways.stream().anyMatch(way -> way.jump().value() != null);
  }

  Stmt declaration() {
    return ending == null ? Stmt.sequence() : new Stmt.Declare(ending, constant("NORMAL"));
  }

  Stmt record(Stmt.Jump jump, Part.@Nullable Line line) {
    Part place = requireNonNull(ending).written();
    Code constant = constant(requireNonNull(unrecorded.get(jump)).remove());
    return new Stmt.Eval(Code.of(place, " = ", constant).from(line));
  }

  /** The result if the recorded jump returns it, and else null. */
  Code pending(Variable result) {
    return ending == null
        ? Code.of(result)
        : Code.of(ending, " == ", constant("RESULT"), " ? ", result, " : null");
  }

  Stmt recordNormal() {
    return ending == null ? Stmt.sequence() : Stmt.assign(ending, constant("NORMAL"));
  }

  /** Makes the recorded jump. The last one needs no test if the region cannot end normally. */
  Stmt replay(Part.Line end) {
    List<Stmt> replays = new ArrayList<>();
    for (Way way : ways) {
      Stmt jump = way.jump().line() == null ? way.jump().withLine(end) : way.jump();
      if (ending == null || (!canEndNormally && replays.size() == ways.size() - 1)) {
        replays.add(jump);
      } else {
        Code test = Code.of(end, ending, " == ", constant(way.name()));
        replays.add(Stmt.when(test.with(Code.Precedence.CONJUNCTION), jump));
      }
    }
    return new Stmt.Sequence(replays);
  }
}
