package dev.coyield;

import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.Clock;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.States;
import dev.coyield.engine.WaitQueue;
import dev.coyield.spi.machine.Machines;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Says what a fiber waits for, in words that can follow "waits for". */
final class AwaitedText {
  /** What a job that has ended waits for. */
  static final String NOTHING = "nothing";

  private AwaitedText() {}

  static String of(Fiber fiber) {
    BaseRoutine top = Routines.topOf(fiber);
    return switch (Requests.stateOf(fiber)) {
      case States.READY, States.POSTED, States.GIVING_WAY -> "its turn";
      case States.NEXT_FRAME -> frames(1, top);
      case States.FRAMES -> frames(Requests.timeLeft(fiber), top);
      case States.GAME_TIME -> timer(Requests.timeLeft(fiber), "game", top);
      case States.REAL_TIME -> timer(Requests.timeLeft(fiber), "real", top);
      case States.FORKED -> "the parts of " + Machines.nameOf(top);
      case States.POLLED, States.QUEUED -> nameOf(Requests.targetOf(fiber), top);
      default -> NOTHING + ", as it is running";
    };
  }

  /** Rounds to milliseconds, as in {@code 0.25 s}. */
  static String seconds(double seconds) {
    BigDecimal rounded = BigDecimal.valueOf(seconds).setScale(3, RoundingMode.HALF_UP);
    return rounded.stripTrailingZeros().toPlainString() + " s";
  }

  private static String frames(double left, BaseRoutine top) {
    if (top instanceof Tween) {
      return "the next frame of a tween";
    }
    // A pause keeps a job that is ready as one with no frames left.
    return left < 1 ? "its turn" : left == 1 ? "the next frame" : (long) left + " more frames";
  }

  private static String timer(double nanos, String kind, BaseRoutine top) {
    String left =
        nanos >= Clock.NEVER
            ? "a time that never comes"
            : seconds(Math.max(0, nanos) / Clock.NANOS_PER_SECOND) + " more of " + kind + " time";
    return top instanceof Combinator ? "its part, or " + left : left;
  }

  private static String nameOf(@Nullable Object target, BaseRoutine waiter) {
    if (target instanceof WaitQueue queue) {
      return nameOfOwner(queue.owner, waiter);
    } else if (target instanceof CustomWaitState custom) {
      String type = custom.wait.getClass().getName();
      return (type.contains("$$Lambda") ? "a custom wait" : type) + ", polled in " + custom.phase;
    }
    return target instanceof Waits.NextPass pass ? pass.name() : "a condition";
  }

  private static String nameOfOwner(@Nullable Object owner, BaseRoutine waiter) {
    if (owner instanceof Channel) {
      return waiter instanceof SendRoutine ? "room in a Channel" : "a Channel";
    } else if (owner instanceof Signal) {
      return "a Signal";
    } else if (owner instanceof Permits) {
      return "a permit";
    } else if (owner instanceof Scope scope) {
      ScopeNode node = ScopeNode.of(scope);
      return "the jobs of "
          + (node == null || node.name.isEmpty() ? "a scope" : "Scope \"" + node.name + "\"");
    }
    return owner instanceof Job ? owner.toString() : "a future";
  }
}
