package dev.coyield;

import dev.coyield.engine.Clock;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Poll;
import dev.coyield.engine.Requests;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.States;
import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The built-in waits. The scheduler turns those for time and frames into timers. Their {@code
 * keepWaiting} is for a user's wait that is built from them.
 *
 * <p>Their names and fields are part of the save format. The constructors without arguments are for
 * Kryo on Android, where a record is a plain class. There its serial number counts too, so it is
 * the 0 that a real record is written with.
 */
final class Waits {
  private Waits() {}

  static double secondsOf(Duration time) {
    return (double) time.getSeconds() + Clock.seconds(time.getNano());
  }

  /** Makes a fiber wait. */
  static void request(Wait wait, Fiber fiber) {
    if (wait instanceof Time time) {
      Requests.timer(fiber, time.real ? States.REAL_TIME : States.GAME_TIME, (double) time.nanos);
    } else if (wait instanceof Frames frames) {
      Requests.frames(fiber, frames.count);
    } else if (wait instanceof Every every) {
      Requests.timer(
          fiber, States.GAME_TIME, (double) every.untilBeat(Jobs.ageOf(fiber), earliness(fiber)));
    } else if (wait instanceof Poll poll) {
      Requests.poll(fiber, poll);
    } else {
      Phase phase = Objects.requireNonNull(wait.phase(), "The phase() of a Wait is null.");
      Poll poll = new CustomWaitState(wait, phase, Jobs.ageOf(fiber));
      poll.setCounting(fiber, true);
      Requests.poll(fiber, poll);
    }
  }

  /** How early, in its own time, a fiber may have been woken. Rounding adds a little. */
  private static double earliness(Fiber fiber) {
    ScopeNode scope = Jobs.scopeOf(fiber);
    return (double) (scope.agenda.clock.tolerance + 1) * Math.max(1, scope.totalSpeed) + 1;
  }

  private static boolean isBefore(double seconds, long nanos) {
    return seconds < Clock.seconds(nanos - Clock.TOLERANCE);
  }

  record Frames(int count) implements Wait, Serializable {
    private static final long serialVersionUID = 0;

    Frames() {
      this(0);
    }

    @Override
    public boolean keepWaiting(Context since) {
      return since.frames() < count;
    }
  }

  record Time(long nanos, boolean real) implements Wait, Serializable {
    private static final long serialVersionUID = 0;

    Time() {
      this(0, false);
    }

    @Override
    public boolean keepWaiting(Context since) {
      return isBefore(real ? since.realSeconds() : since.seconds(), nanos);
    }
  }

  record Every(double periodNanos) implements Wait, Serializable {
    private static final long serialVersionUID = 0;

    Every() {
      this(1);
    }

    long untilBeat(long jobAge, double earliness) {
      double age = (double) jobAge;
      double remaining = periodNanos - age % periodNanos;
      // A beat that is this close is the one that the job has just woken for, slightly early.
      boolean woken = remaining <= Math.min(earliness, periodNanos / 2);
      return Clock.lengthOf(woken ? remaining + periodNanos : remaining);
    }

    @Override
    public boolean keepWaiting(Context since) {
      long jobAge = since instanceof CustomWaitState state ? state.ageAtYield : 0;
      return isBefore(since.seconds(), untilBeat(jobAge, Clock.TOLERANCE));
    }
  }

  /**
   * It needs no context, so one instance is its own {@link Poll} for every yield. It is not a
   * record, because a record in a cycle cannot be deserialised. Only loading sets its fields.
   */
  static final class Condition implements Wait, Poll, Stateful, Serializable {
    static final String TAG = "Wait.until";

    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial") // It can be saved if the condition can.
    BooleanSupplier condition;

    boolean waitsWhile;

    Condition() {
      this(() -> false, true);
    }

    Condition(BooleanSupplier condition, boolean waitsWhile) {
      this.condition = condition;
      this.waitsWhile = waitsWhile;
    }

    @Override
    public boolean keepWaiting() {
      return condition.getAsBoolean() == waitsWhile;
    }

    @Override
    public boolean keepWaiting(Context since) {
      return keepWaiting();
    }

    @Override
    public int pass() {
      return Poll.UPDATE;
    }

    @Override
    public String tag() {
      return TAG;
    }

    @Override
    public @Nullable Object[] save() {
      return new @Nullable Object[] {condition, waitsWhile};
    }

    @Override
    @SuppressWarnings("NullAway") // The condition is a link, and a null flag throws.
    public void load(@Nullable Object[] values) {
      condition = (BooleanSupplier) values[0];
      waitsWhile = (Boolean) values[1];
    }
  }

  enum NextPass implements Wait, Poll {
    FIXED_UPDATE(Phase.FIXED_UPDATE),
    LATE_UPDATE(Phase.LATE_UPDATE),
    END_OF_FRAME(Phase.END_OF_FRAME);

    private final Phase phase;

    NextPass(Phase phase) {
      this.phase = phase;
    }

    @Override
    public boolean keepWaiting() {
      return false;
    }

    @Override
    public boolean keepWaiting(Context since) {
      return false;
    }

    @Override
    public Phase phase() {
      return phase;
    }

    @Override
    public int pass() {
      return phase.pass;
    }
  }
}
