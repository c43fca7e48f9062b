package dev.coyield;

import dev.coyield.engine.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * Time, frames, a phase or a condition for a routine to wait for: {@code
 * Co.yield(Wait.seconds(1))}.
 *
 * <p>A wait always suspends, and one for {@link Phase#UPDATE} never resumes in the frame that
 * reached it. A built-in wait holds no state, so one instance serves many routines at once. A time
 * that is negative is zero, one that is huge is never, and NaN is refused with {@link
 * IllegalArgumentException}.
 *
 * <p>For a wait of your own, implement {@link #keepWaiting}.
 */
@FunctionalInterface
public non-sealed interface Wait extends Awaitable<Void> {
  /** What has passed since one yield of a wait. It stands still while the job is paused. */
  interface Context {
    /** Returns the time of the job's scope since the yield, in seconds. */
    double seconds();

    /** Returns the time since the yield by the scheduler's clock, in seconds. */
    double realSeconds();

    /** Returns the number of frames that have begun since the yield. */
    long frames();
  }

  /**
   * Tells whether the routine must go on waiting. It is asked once in each pass of {@link #phase},
   * and not at the yield. What it throws is thrown in the routine.
   */
  boolean keepWaiting(Context since);

  /** Returns the phase in which this wait is polled. It is read once for each yield. */
  default Phase phase() {
    return Phase.UPDATE;
  }

  /** Waits for so many updates, and at least one. */
  static Wait frames(int count) {
    return new Waits.Frames(count);
  }

  /**
   * Waits until the first update by which so much of its scope's time has passed since the yield.
   * It may be due 5 microseconds early, so a second is exactly 60 updates of {@code 1/60f}.
   */
  static Wait seconds(double seconds) {
    return new Waits.Time(Clock.waitNanos(seconds), false);
  }

  /** Waits for scaled game time, as {@link #seconds} does. */
  static Wait of(Duration time) {
    return seconds(Waits.secondsOf(time));
  }

  /** Waits as {@link #seconds} does, but by the scheduler's clock, whatever the time scale. */
  static Wait realSeconds(double seconds) {
    return new Waits.Time(Clock.waitNanos(seconds), true);
  }

  /**
   * Waits for the next multiple of the period, in game time since the job started, pauses left out.
   * A loop on it does not drift, and missed beats are skipped.
   *
   * @throws IllegalArgumentException unless the period is positive
   */
  static Wait every(double seconds) {
    if (!(seconds > 0)) {
      throw new IllegalArgumentException("The period must be positive, but it is " + seconds + ".");
    }
    return new Waits.Every(seconds * Clock.NANOS_PER_SECOND);
  }

  /** Waits until the condition is true. It is polled once an update, and not at the yield. */
  static Wait until(BooleanSupplier condition) {
    return new Waits.Condition(Objects.requireNonNull(condition, "condition"), false);
  }

  /** Waits while the condition is true. It is polled once an update, and not at the yield. */
  static Wait whilst(BooleanSupplier condition) {
    return new Waits.Condition(Objects.requireNonNull(condition, "condition"), true);
  }

  /** Waits for the next fixed step, which may be in this frame. */
  static Wait fixedUpdate() {
    return Waits.NextPass.FIXED_UPDATE;
  }

  /** Waits for the next pass of {@link Phase#LATE_UPDATE}, which may be in this frame. */
  static Wait lateUpdate() {
    return Waits.NextPass.LATE_UPDATE;
  }

  /** Waits for the next pass of {@link Phase#END_OF_FRAME}, which may be in this frame. */
  static Wait endOfFrame() {
    return Waits.NextPass.END_OF_FRAME;
  }

  /** Gives a lambda its type: {@code Co.yield(Wait.custom(since -> since.frames() < 3))}. */
  static Wait custom(Wait wait) {
    return Objects.requireNonNull(wait, "wait");
  }
}
