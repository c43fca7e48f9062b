package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The jumps that leave one {@code try}, each named by a constant of the runtime's {@code Ending}.
 */
final class Endings {
  private final Map<Stmt.Jump, Code> constants = new LinkedHashMap<>();
  private final boolean canEndNormally;

  /** Null if the region ends in one way only, apart from an exception. */
  private final @Nullable Variable ending;

  Endings(List<Stmt.Jump> jumps, boolean canEndNormally, Supplier<Variable> newVariable) {
    this.canEndNormally = canEndNormally;
    Map<String, Integer> uses = new HashMap<>();
    for (Stmt.Jump jump : new LinkedHashSet<>(jumps)) {
      String name = nameOf(jump);
      int earlier = uses.merge(name, 1, Integer::sum) - 1;
      constants.put(jump, constant(earlier == 0 ? name : name + " + " + earlier));
    }
    this.ending = constants.size() + (canEndNormally ? 1 : 0) > 1 ? newVariable.get() : null;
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

  Stmt declaration() {
    return ending == null ? Stmt.sequence() : new Stmt.Declare(ending, constant("NORMAL"));
  }

  Stmt record(Stmt.Jump jump, Part.@Nullable Line line) {
    Part place = requireNonNull(ending).written();
    return new Stmt.Eval(Code.of(place, " = ", requireNonNull(constants.get(jump))).from(line));
  }

  Stmt recordNormal() {
    return ending == null ? Stmt.sequence() : Stmt.assign(ending, constant("NORMAL"));
  }

  /** Makes the recorded jump. The last one needs no test if the region cannot end normally. */
  Stmt replay() {
    List<Stmt> replays = new ArrayList<>();
    constants.forEach(
        (jump, constant) -> {
          if (ending == null || (!canEndNormally && replays.size() == constants.size() - 1)) {
            replays.add(jump);
          } else {
            Code test = Code.of(ending, " == ", constant).with(Code.Precedence.CONJUNCTION);
            replays.add(Stmt.when(test, jump));
          }
        });
    return new Stmt.Sequence(replays);
  }
}
