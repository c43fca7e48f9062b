package dev.coyield;

import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * The built-in waits. The scheduler turns those for time and frames into timers. Their {@code
 * keepWaiting} is for a user's wait that is built from them.
 */
final class Waits {
  private Waits() {}

  /** Makes a fiber wait. */
  static void request(Wait wait, Fiber fiber) {
    if (wait instanceof Time time) {
      fiber.requestTimer(time.real ? Fiber.REAL_TIME : Fiber.GAME_TIME, time.nanos);
    } else if (wait instanceof Frames frames) {
      fiber.requestFrames(frames.count);
    } else if (wait instanceof Every every) {
      fiber.requestTimer(Fiber.GAME_TIME, every.untilBeat(fiber.job().age()));
    } else if (wait instanceof Poll) {
      fiber.request(Fiber.POLLED, wait);
    } else {
      Phase phase = Objects.requireNonNull(wait.phase(), "The phase() of a Wait is null.");
      Timeline timeline = fiber.driver().timeline;
      fiber.request(Fiber.POLLED, new Stopwatch(wait, phase, timeline, fiber.job().age()));
    }
  }

  record Frames(int count) implements Wait {
    @Override
    public boolean keepWaiting(Context since) {
      return since.frames() < count;
    }
  }

  record Time(long nanos, boolean real) implements Wait {
    @Override
    public boolean keepWaiting(Context since) {
      return (real ? since.realSeconds() : since.seconds()) < Timeline.seconds(nanos);
    }
  }

  record Every(double periodNanos) implements Wait {
    long untilBeat(long jobAge) {
      double age = (double) jobAge;
      double remaining = periodNanos - age % periodNanos;
      // A beat that is this close is the one that the job has just woken for, slightly early.
      boolean woken = remaining <= periodNanos * Timeline.TOLERANCE + 2;
      return Timeline.dueAfter(woken ? remaining + periodNanos : remaining);
    }

    @Override
    public boolean keepWaiting(Context since) {
      long jobAge = since instanceof Stopwatch stopwatch ? stopwatch.jobAge : 0;
      return since.seconds() < Timeline.seconds(untilBeat(jobAge));
    }
  }

  /** It needs no context, so one instance is its own {@link Poll} for every yield. */
  record Condition(BooleanSupplier condition, boolean waitsWhile, Phase phase)
      implements Wait, Poll {
    static final Wait FIXED_UPDATE = nextPass(Phase.FIXED_UPDATE);
    static final Wait LATE_UPDATE = nextPass(Phase.LATE_UPDATE);
    static final Wait END_OF_FRAME = nextPass(Phase.END_OF_FRAME);

    private static Wait nextPass(Phase phase) {
      return new Condition(() -> false, true, phase);
    }

    @Override
    public boolean keepWaiting() {
      return condition.getAsBoolean() == waitsWhile;
    }

    @Override
    public boolean keepWaiting(Context since) {
      return keepWaiting();
    }
  }
}
