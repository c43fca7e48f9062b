package dev.coyield.engine;

import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.Traces;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fiber's stack of routines: entering, stepping and leaving them, and walking through them. */
public final class Routines {
  static final Fiber UNSTARTED = new NoJob();

  /** A fiber that has no routines and is in no scheduler. */
  private static final class NoJob extends BaseJob {
    @Override
    protected String jobName() {
      return "";
    }

    @Override
    protected Object ending() {
      return Failure.STOP;
    }

    @Override
    protected void setEnding(@Nullable Object outcome) {}
  }

  private Routines() {}

  public static boolean isUnstarted(BaseRoutine routine) {
    return routine.fiber == UNSTARTED;
  }

  /** Tells whether a routine has been entered and has not finished. */
  public static boolean isOnFiber(BaseRoutine routine) {
    return routine.fiber != null && routine.fiber.top != null;
  }

  /** Returns the fiber of a routine that has been entered and has not finished. */
  @SuppressWarnings("NullAway")
  public static Fiber fiberOf(BaseRoutine routine) {
    return routine.fiber;
  }

  public static BaseRoutine topOf(Fiber fiber) {
    return fiber.top();
  }

  public static @Nullable BaseRoutine callerOf(BaseRoutine routine) {
    return routine.caller;
  }

  /**
   * Makes a routine the fiber's top one.
   *
   * @throws IllegalStateException if it has been started before, or would nest too deeply
   */
  public static void push(Fiber fiber, BaseRoutine routine) {
    checkUnstarted(routine);
    Machines.checkDepth(fiber.depth + 1);
    pushAgain(fiber, routine);
  }

  /** Tells whether another routine can be nested in the fiber's top one. */
  public static boolean hasRoom(Fiber fiber) {
    return fiber.depth < Machines.MAX_DEPTH;
  }

  /** Makes a routine that is on no fiber the top one, whether or not it has run before. */
  public static void pushAgain(Fiber fiber, BaseRoutine routine) {
    fiber.depth++;
    routine.fiber = fiber;
    routine.caller = fiber.top;
    fiber.top = routine;
  }

  /** Makes a routine that is on no fiber count as finished, or as one that can be entered. */
  public static void setStarted(BaseRoutine routine, boolean started) {
    routine.fiber = started ? null : UNSTARTED;
    routine.caller = null;
  }

  public static BaseRoutine receiverOf(WaitSource source) {
    return Objects.requireNonNull(source.receiver());
  }

  /** Takes the top routine off its fiber as it is, so that it can be entered again. */
  static void rest(Fiber fiber) {
    BaseRoutine routine = fiber.top();
    fiber.top = routine.caller;
    fiber.depth--;
    setStarted(routine, false);
  }

  private static void checkUnstarted(BaseRoutine routine) {
    Fiber fiber = routine.fiber;
    if (fiber == UNSTARTED) {
      return;
    }
    if (fiber != null && fiber.top == null) { // A copy of a fiber has no routines.
      throw Machines.copied("routine " + Machines.nameOf(routine));
    }
    throw new IllegalStateException(
        "The routine "
            + Machines.nameOf(routine)
            + " has already been started, and a routine runs once. Call its method again for a"
            + " new one, or wait for its Job.");
  }

  /**
   * Runs the top routine. Returns true if it has suspended with a request, and false if it has
   * finished with its outcome in the fiber.
   */
  static boolean step(Fiber fiber) {
    BaseRoutine routine = fiber.top();
    fiber.state = States.RUNNING;
    if (fiber.outcome instanceof Claim && !routine.relays()) {
      fiber.outcome = Claim.take(fiber, fiber.outcome);
      if (fiber.outcome instanceof Failure && !Machines.isInTry(routine)) {
        return false;
      }
    }
    try {
      if (!Machines.resume(routine)) {
        return false;
      }
    } catch (Throwable thrown) {
      fiber.outcome = new Failure(thrown);
      rewriteTrace(fiber, thrown);
      return false;
    }
    if (fiber.outcome != null
        && fiber.state != States.READY) { // The routine has dropped the result of its last wait.
      fiber.outcome = null;
    }
    if (fiber.state == States.RUNNING) {
      fiber.state = States.NEXT_FRAME;
    }
    return true;
  }

  /** Drops the top routine, which has finished. Its outcome stays in the fiber. */
  static void pop(Fiber fiber) {
    BaseRoutine routine = fiber.top();
    try {
      Machines.release(routine);
    } catch (Throwable closing) {
      rewriteTrace(fiber, closing);
      Throwable thrown = Failure.thrownIn(fiber.outcome);
      if (thrown == null) {
        fiber.outcome = new Failure(closing);
      } else if (thrown != closing) {
        thrown.addSuppressed(closing);
      }
    }
    fiber.top = routine.caller;
    fiber.depth--;
    routine.caller = null;
    routine.fiber = null;
  }

  static boolean isInFinally(BaseRoutine routine) {
    int point = Machines.pointOf(routine);
    return point != 0 && routine.isInFinally(point);
  }

  public static boolean hasParts(Fiber fiber) {
    return fiber.top instanceof Fork;
  }

  /** Returns a fiber and, depth first, the parts below it. */
  public static List<Fiber> withParts(Fiber root) {
    if (!hasParts(root)) {
      return List.of(root);
    }
    List<Fiber> fibers = new ArrayList<>();
    Deque<Fiber> work = new ArrayDeque<>();
    work.push(root);
    while (!work.isEmpty()) {
      Fiber fiber = work.pop();
      fibers.add(fiber);
      if (fiber.top instanceof Fork fork) {
        List<Part> parts = fork.parts();
        for (int i = parts.size() - 1; i >= 0; i--) {
          work.push(parts.get(i));
        }
      }
    }
    return fibers;
  }

  /** Shows the waiting routines in a failure that the top routine's code took part in. */
  public static void rewriteTrace(Fiber fiber, Throwable thrown) {
    Traces.escaped(thrown, fiber.depth, chain(fiber));
  }

  /** Makes a failure of the runtime's look as if the suspension point had thrown it. */
  public static Failure raise(Fiber fiber, Throwable thrown) {
    Traces.raised(thrown, RunLoop.class, chain(fiber));
    return new Failure(thrown);
  }

  /** Returns the top routine, the one that waits for it, and so on. */
  public static Iterable<BaseRoutine> chain(Fiber fiber) {
    return () ->
        new Iterator<>() {
          private @Nullable BaseRoutine next = fiber.top;

          @Override
          public boolean hasNext() {
            return next != null;
          }

          @Override
          public BaseRoutine next() {
            BaseRoutine routine = next;
            if (routine == null) {
              throw new NoSuchElementException();
            }
            next = routine.caller != null ? routine.caller : waiterOf(fiberOf(routine));
            return routine;
          }
        };
  }

  /** The routine that waits for a whole fiber, if there is exactly one. */
  private static @Nullable BaseRoutine waiterOf(Fiber fiber) {
    if (fiber instanceof Part part) {
      return part.parent.top;
    }
    JobExtras extras = fiber.job().extras;
    Fiber waiter = extras == null || extras.waiters == null ? null : extras.waiters.only();
    return waiter == null ? null : waiter.top;
  }
}
