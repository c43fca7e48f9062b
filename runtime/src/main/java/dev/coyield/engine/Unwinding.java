package dev.coyield.engine;

import dev.coyield.spi.machine.Origin;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Objects;

/**
 * How a {@link StopMark} travels through a fiber. The run loop asks here before each step of a
 * marked fiber, and after each suspension and each end of a routine.
 */
public final class Unwinding {
  private Unwinding() {}

  /** Marks a fiber, and its parts unless a {@code finally} shields them. It runs nothing. */
  public static void mark(Fiber root, boolean kills) {
    if (markOne(root, kills) && root.top instanceof Fork fork) {
      Deque<Part> work = new ArrayDeque<>(fork.parts());
      while (!work.isEmpty()) {
        Part part = work.remove();
        if (markOne(part, kills) && part.top instanceof Fork inner) {
          work.addAll(inner.parts());
        }
      }
    }
  }

  /** Returns whether the mark is new and due. */
  private static boolean markOne(Fiber fiber, boolean kills) {
    StopMark old = fiber.mark();
    if (old != null && (old.kills || !kills)) {
      return false;
    }
    StopMark mark = new StopMark(kills);
    fiber.setMark(mark);
    int depth = fiber.depth;
    for (BaseRoutine routine = fiber.top; routine != null && !kills; routine = routine.caller) {
      // A routine that is running has left its point behind.
      boolean isAtPoint = routine != fiber.top || fiber.state != States.RUNNING;
      if (isAtPoint && Routines.isInFinally(routine)) {
        mark.set(StopMark.Stage.DEFERRED, depth);
      }
      depth--;
    }
    return mark.stage == StopMark.Stage.DUE;
  }

  /** Tells whether the fiber has to be run in order to be told of its stop. */
  public static boolean isDue(Fiber fiber) {
    StopMark mark = fiber.mark();
    return mark != null && mark.stage == StopMark.Stage.DUE && fiber.top != null;
  }

  public static boolean isKilled(Fiber fiber) {
    StopMark mark = fiber.mark();
    return mark != null && mark.kills;
  }

  /** Tells whether the top routine has been told of its fiber's stop. */
  public static boolean isTold(Fiber fiber) {
    StopMark mark = fiber.mark();
    return mark != null && mark.stage == StopMark.Stage.UNWINDING && mark.depth == fiber.depth;
  }

  /** Has the top routine resume with a stop that is due, in place of its outcome. */
  static void beforeStep(Fiber fiber, StopMark mark) {
    if (mark.stage == StopMark.Stage.DUE) {
      Claim.drop(fiber, Requests.takeOutcome(fiber));
      Objects.requireNonNull(fiber.mark()).set(StopMark.Stage.UNWINDING, fiber.depth);
      fiber.outcome = Failure.STOP;
    }
  }

  /** Decides whether the top routine may wait for what it asks. If not, the stop is due again. */
  static void atPoint(Fiber fiber, StopMark mark) {
    BaseRoutine top = fiber.top();
    boolean isDue = mark.stage == StopMark.Stage.DUE;
    boolean onlyStopsOthers =
        top instanceof Fork
            || top.isCleanUp()
            || (fiber.waitingFor instanceof BaseRoutine next && next.isCleanUp());
    if (!isDue && (onlyStopsOthers || (!mark.kills && fiber.depth > mark.depth))) {
      return;
    }
    if (mark.kills && !isDue) {
      refuse(fiber);
    }
    if (mark.kills || !Routines.isInFinally(top)) {
      mark.stage = StopMark.Stage.DUE;
    } else if (isDue) {
      mark.set(StopMark.Stage.DEFERRED, fiber.depth);
    }
  }

  /** Puts a routine in between, so that the operand is stopped before the refusal is thrown. */
  private static void refuse(Fiber fiber) {
    Throwable refusal =
        new IllegalStateException(
            "A routine cannot suspend while it is being killed, as by Scheduler.close(). To let its"
                + " clean-up wait, stop it and wait for it to end first.");
    Routines.pushAgain(fiber, new Refusal(Routines.raise(fiber, refusal)));
    if (fiber.state == States.HANDING_OVER) {
      fiber.state = States.YIELDED;
    }
  }

  private static final class Refusal extends BaseRoutine {
    private final Failure failure;

    Refusal(Failure failure) {
      this.failure = failure;
    }

    @Override
    protected int resume(int at) {
      Fiber fiber = Routines.fiberOf(this);
      Objects.requireNonNull(fiber.mark()).depth--;
      fiber.outcome = failure;
      return 0;
    }

    @Override
    protected boolean relays() {
      return true;
    }

    @Override
    protected Origin origin() {
      return Origin.ofApi("Job", "kill");
    }
  }

  /** If the routine that has just left the fiber was being stopped, the one below it is next. */
  static void afterRoutine(Fiber fiber, StopMark mark) {
    if (mark.stage == StopMark.Stage.DUE || fiber.depth < mark.depth) {
      mark.stage = StopMark.Stage.DUE;
      Claim.drop(fiber, Requests.takeOutcome(fiber));
    }
  }

  /**
   * At the end of a routine's outermost {@code finally}, tells whether a stop has waited for that.
   */
  public static boolean endsDeferral(Fiber fiber) {
    StopMark mark = fiber.mark();
    if (mark == null || mark.stage != StopMark.Stage.DEFERRED || mark.depth != fiber.depth) {
      return false;
    }
    mark.stage = StopMark.Stage.UNWINDING;
    return true;
  }

  /** Reports, once, an exception that was on its way out when a stop took effect. */
  public static void abandon(Fiber fiber, Throwable pending) {
    StopMark mark = fiber.mark();
    if (mark != null && mark.abandoned == null) {
      mark.abandoned = Collections.newSetFromMap(new IdentityHashMap<>());
    }
    if (mark == null || Objects.requireNonNull(mark.abandoned).add(pending)) {
      Routines.rewriteTrace(fiber, pending);
      Claim.drop(fiber, new Failure(pending));
    }
  }
}
