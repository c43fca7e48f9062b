package dev.coyield.engine;

import dev.coyield.spi.machine.Machines;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a routine can ask of its fiber. It makes one request and returns to the run loop, which acts
 * on it. A routine that suspends without a request waits one frame.
 */
public final class Requests {
  private Requests() {}

  public static void frames(Fiber fiber, int count) {
    timer(fiber, count > 1 ? States.FRAMES : States.NEXT_FRAME, count);
  }

  /** Waits for frames, or for nanoseconds of the scope's time or of real time. */
  public static void timer(Fiber fiber, byte state, double length) {
    fiber.state = state;
    fiber.setTimeLeft(length);
  }

  public static void sleep(Fiber fiber, double seconds) {
    timer(fiber, States.GAME_TIME, (double) Clock.waitNanos(seconds));
  }

  public static void poll(Fiber fiber, Poll poll) {
    fiber.state = States.POLLED;
    fiber.waitingFor = poll;
  }

  public static void queue(Fiber fiber, WaitQueue queue) {
    fiber.state = States.QUEUED;
    fiber.waitingFor = queue;
  }

  /** Waits for whatever the run loop's {@link RunLoop.Dispatcher} makes of the object. */
  public static void yielded(Fiber fiber, @Nullable Object yielded) {
    if (yielded != null) {
      fiber.state = States.YIELDED;
      fiber.waitingFor = yielded;
    }
  }

  /** Ends the top routine, and runs another in its place. */
  public static void handOver(Fiber fiber, BaseRoutine next) {
    fiber.state = States.HANDING_OVER;
    fiber.waitingFor = next;
  }

  /** Takes the top routine off the fiber without ending it. The one below it runs next. */
  public static void rest(Fiber fiber) {
    fiber.state = States.RESTING;
  }

  /** Has a routine that is new or rests run next, with the given outcome. */
  public static void enter(Fiber fiber, BaseRoutine routine, @Nullable Object outcome) {
    Routines.push(fiber, routine);
    fiber.state = States.READY;
    fiber.outcome = outcome;
  }

  /**
   * Enters a routine and, at once, one above it. Returns false if the upper one cannot be entered.
   */
  public static boolean enterBoth(Fiber fiber, BaseRoutine lower, BaseRoutine upper) {
    if (!Routines.isUnstarted(upper) || fiber.depth + 2 > Machines.MAX_DEPTH) {
      return false;
    }
    lower.fiber = fiber;
    lower.caller = fiber.top;
    upper.fiber = fiber;
    upper.caller = lower;
    fiber.top = upper;
    fiber.depth += 2;
    fiber.state = States.READY;
    fiber.outcome = null;
    return true;
  }

  /** Undoes {@link #enterBoth}. Both can be entered again, and the one below gets the outcome. */
  public static void leaveBoth(Fiber fiber, Object outcome) {
    BaseRoutine upper = fiber.top();
    BaseRoutine lower = Objects.requireNonNull(upper.caller);
    fiber.top = lower.caller;
    fiber.depth -= 2;
    Routines.setStarted(upper, false);
    Routines.setStarted(lower, false);
    fiber.state = States.READY;
    fiber.outcome = outcome;
  }

  /** Runs one of its parts, or another job's clean-up, until that suspends or ends. */
  public static void call(Fiber fiber, Fiber callee) {
    fiber.state = States.CALLING;
    fiber.waitingFor = callee;
  }

  /** Goes on after the fibers that have been woken. */
  public static void giveWay(Fiber fiber) {
    fiber.state = States.GIVING_WAY;
  }

  /** For a {@link Fork}: waits until a part ends. Any other wait of a fork ends then too. */
  public static void awaitPart(Fiber fiber) {
    fiber.state = States.FORKED;
  }

  /** Sets what the fiber's next routine to run resumes with. */
  public static void setOutcome(Fiber fiber, @Nullable Object outcome) {
    fiber.outcome = outcome;
  }

  public static @Nullable Object outcomeOf(Fiber fiber) {
    return fiber.outcome;
  }

  public static @Nullable Object takeOutcome(Fiber fiber) {
    Object outcome = fiber.outcome;
    fiber.outcome = null;
    return outcome;
  }

  public static byte stateOf(Fiber fiber) {
    return fiber.state;
  }

  public static long ticketOf(Fiber fiber) {
    return fiber.ticket;
  }

  /** Returns about how long the fiber has been suspended, in the scheduler's nanoseconds. */
  public static long timeWaited(Fiber fiber) {
    Clock clock = fiber.loop().agenda.clock;
    return fiber.state == States.RUNNING
        ? 0
        : clock.game
            - Objects.requireNonNull(clock.ticketTimes).timeOf(firstTicketOf(fiber), clock.game);
  }

  static long firstTicketOf(Fiber fiber) {
    JobExtras extras = fiber.job().extras;
    return extras == null
        ? fiber.ticket
        : extras.firstTickets.getOrDefault(fiber.ticket, fiber.ticket);
  }

  public static @Nullable Object targetOf(Fiber fiber) {
    return fiber.waitingFor;
  }

  /** Returns the frames or nanoseconds that a fiber's timer has left, which may be negative. */
  public static double timeLeft(Fiber fiber) {
    return fiber.agenda().timeLeft(fiber);
  }

  /** Takes a fiber out of whatever it waits in. It keeps any outcome that was meant for it. */
  public static void cancel(Fiber fiber) {
    if (fiber.waitingFor instanceof WaitQueue queue) {
      queue.remove(fiber);
      queue.waiterLeft(fiber);
    } else {
      fiber.agenda().remove(fiber);
    }
    fiber.waitingFor = null;
    fiber.state = States.READY;
  }
}
