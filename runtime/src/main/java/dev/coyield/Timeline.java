package dev.coyield;

import java.util.function.LongSupplier;

/** A scheduler's frames, game time and real time. Times are nanoseconds from 0. */
final class Timeline {
  static final long NEVER = Long.MAX_VALUE;
  static final double NANOS_PER_SECOND = 1e9;

  /** The share of a wait that may be missing when it is due, which absorbs rounded deltas. */
  static final double TOLERANCE = 1e-6;

  private final LongSupplier nanoClock;
  private boolean clockStarted;
  private long clockOrigin;
  private long latestReal;
  private long lastMeasured = NEVER;

  long frame;
  long game;

  /** What rounding to nanoseconds has left out of {@link #game}, so that it does not drift. */
  private double gameRemainder;

  double scale = 1;
  double fixedStep = 0.02;
  double maxDelta = 1 / 3.0;

  double delta;
  double unscaledDelta;
  boolean inFixedStep;

  // Seconds that have passed since the last frame began, which will be the next one's delta.
  private double passed;
  private double unscaledPassed;

  private double fixedBacklog;

  Timeline(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  /** Reads the clock. The result never goes back. */
  long real() {
    long reading = nanoClock.getAsLong();
    if (!clockStarted) {
      clockStarted = true;
      clockOrigin = reading;
    }
    latestReal = Math.max(latestReal, Math.min(reading - clockOrigin, NEVER - 1));
    return latestReal;
  }

  /** The seconds since the last call, of which all but {@code sleptNanos} are capped. */
  double measure(long sleptNanos) {
    long now = real();
    long elapsed = now - Math.min(lastMeasured, now);
    lastMeasured = now;
    return seconds(sleptNanos) + Math.min(seconds(elapsed - sleptNanos), maxDelta);
  }

  /** Moves game time on by so many unscaled seconds. */
  void pass(double seconds) {
    unscaledPassed += seconds;
    passed += seconds * scale;
    double nanos = seconds * scale * NANOS_PER_SECOND + gameRemainder;
    long whole = Math.max(0, Math.round(nanos));
    gameRemainder = whole == NEVER ? 0 : nanos - (double) whole;
    game = Math.min(plus(game, whole), NEVER - 1);
  }

  /** Keeps the time that has passed out of the next frame's delta. */
  void forgetPassedTime() {
    passed = 0;
    unscaledPassed = 0;
  }

  void beginFrame() {
    frame++;
    delta = passed;
    unscaledDelta = unscaledPassed;
    forgetPassedTime();
  }

  /** Counts the fixed steps of the frame that has just begun. */
  long takeFixedSteps() {
    fixedBacklog += delta;
    double allowed = Math.max(1, Math.floor(maxDelta / fixedStep + TOLERANCE));
    double steps = Math.floor(fixedBacklog / fixedStep + TOLERANCE);
    if (steps > allowed) {
      steps = allowed;
      fixedBacklog = maxDelta;
    }
    fixedBacklog = Math.max(0, fixedBacklog - steps * fixedStep);
    return (long) steps;
  }

  /** How much time must pass until a wait of so many seconds is due. */
  static long waitNanos(double seconds) {
    return dueAfter(checkTime(seconds) * NANOS_PER_SECOND);
  }

  static long dueAfter(double nanos) {
    // Rounding first makes waits that are meant to be equal come out equal.
    return nanos <= 0 ? 0 : Math.max(1, (long) (Math.rint(nanos) * (1 - TOLERANCE)));
  }

  static double checkTime(double seconds) {
    if (Double.isNaN(seconds)) {
      throw new IllegalArgumentException("The time to wait is NaN.");
    }
    return seconds;
  }

  /** Adds to a time, where too much is {@link #NEVER}. */
  static long plus(long time, long length) {
    return length > NEVER - time ? NEVER : time + length;
  }

  static double seconds(long nanos) {
    return (double) nanos / NANOS_PER_SECOND;
  }
}
