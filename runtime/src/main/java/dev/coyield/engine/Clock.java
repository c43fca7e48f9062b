package dev.coyield.engine;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Frames, game time and real time, of a scheduler or a skip. Times are nanoseconds from 0. */
public final class Clock {
  public static final long NEVER = Long.MAX_VALUE;
  public static final double NANOS_PER_SECOND = 1e9;

  /** How many nanoseconds early a timer may be due, which absorbs rounded deltas. */
  public static final long TOLERANCE = 5_000;

  /** The share of a step that may be missing when steps are counted. */
  static final double ROUNDING = 1e-6;

  /**
   * Fractions of a nanosecond are multiples of the inverse of this, so that their sums are exact.
   */
  private static final double FRACTIONS = 1 << 20;

  private static final byte RUNS = 0;
  private static final byte STANDS_AFTER_NEXT_READING = 1;
  private static final byte STANDS = 2;

  private final LongSupplier nanoClock;
  private byte standing;
  private boolean clockStarted;
  private long clockOrigin;
  private long latestReal;
  private long lastMeasured = NEVER;

  public long frame;
  long game;

  /** What rounding to nanoseconds has left out of {@link #game}, so that it does not drift. */
  double gameRemainder;

  /** The {@link #TOLERANCE}, or none while a simulation runs. */
  public long tolerance = TOLERANCE;

  /** Only the scheduler's own clock has this. */
  @Nullable TicketTimes ticketTimes;

  public double scale = 1;
  public double fixedStep = 0.02;
  public double maxDelta = 1 / 3.0;

  double delta;
  public double unscaledDelta;
  boolean inFixedStep;

  // Seconds that have passed since the last frame began, which will be the next one's delta.
  private double passed;
  private double unscaledPassed;

  private double fixedBacklog;

  /** When this frame's budget was first asked about, by the scheduler's clock. */
  private long budgetBegan = NEVER;

  Clock(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  /** Reads the clock. The result never goes back. */
  public long real() {
    if (standing == STANDS) {
      return latestReal;
    } else if (standing == STANDS_AFTER_NEXT_READING) {
      standing = STANDS;
    }
    long reading = nanoClock.getAsLong();
    if (!clockStarted) {
      clockStarted = true;
      clockOrigin = reading;
    }
    latestReal = Math.max(latestReal, Math.min(reading - clockOrigin, NEVER - 1));
    return latestReal;
  }

  /** Makes real time stand, or go on again, so that many timers can be given the same instant. */
  public void setStanding(boolean stands) {
    standing = stands ? STANDS_AFTER_NEXT_READING : RUNS;
  }

  /** The seconds since the last call, of which all but {@code sleptNanos} are capped. */
  public double measure(long sleptNanos) {
    long now = real();
    long elapsed = now - Math.min(lastMeasured, now);
    lastMeasured = now;
    long slept = Math.min(sleptNanos, elapsed);
    return seconds(slept) + Math.min(seconds(elapsed - slept), maxDelta);
  }

  /** Reads the clock on any thread, once it has been started. */
  long peekReal() {
    return nanoClock.getAsLong() - clockOrigin;
  }

  /** Lets the time pass that a host slept from its last task until the given real time. */
  void passUntil(long real) {
    pass(seconds(Math.max(0, real - lastMeasured)));
    lastMeasured = Math.max(lastMeasured, real);
    forgetPassedTime();
  }

  /** Moves game time on by so many unscaled seconds. */
  public void pass(double seconds) {
    unscaledPassed += seconds;
    passed += seconds * scale;
    moveOn(seconds * scale * NANOS_PER_SECOND);
  }

  /** Moves game time on by exactly so many of its own nanoseconds. */
  void passGame(long nanos) {
    unscaledPassed += seconds(nanos) / scale;
    passed += seconds(nanos);
    moveTo(plus(game, nanos));
  }

  /** Returns what game time would be after so many of its own nanoseconds. */
  long gameAfter(double nanos) {
    return plus(game, Math.round(nanos + gameRemainder));
  }

  private void moveOn(double nanos) {
    long whole = Math.round(nanos);
    if (whole != NEVER) {
      double fraction = gameRemainder + Math.rint((nanos - (double) whole) * FRACTIONS) / FRACTIONS;
      whole += Math.round(fraction);
      gameRemainder = fraction - (double) Math.round(fraction);
    }
    moveTo(plus(game, whole));
  }

  private void moveTo(long time) {
    if (ticketTimes != null && time != game) {
      ticketTimes.leave(game);
    }
    game = Math.min(time, NEVER - 1);
  }

  /** Keeps the time that has passed out of the next frame's delta. */
  void forgetPassedTime() {
    passed = 0;
    unscaledPassed = 0;
  }

  void beginFrame() {
    frame++;
    budgetBegan = NEVER;
    delta = passed;
    unscaledDelta = unscaledPassed;
    forgetPassedTime();
  }

  /** Returns the nanoseconds from the first call in this frame to the given real time. */
  public long budgetSpent(long real) {
    budgetBegan = Math.min(budgetBegan, real);
    return real - budgetBegan;
  }

  /** Counts the fixed steps of the frame that has just begun. */
  long takeFixedSteps() {
    fixedBacklog += delta;
    double allowed = Math.max(1, Math.floor(maxDelta / fixedStep + ROUNDING));
    double steps = Math.floor(fixedBacklog / fixedStep + ROUNDING);
    if (steps > allowed) {
      steps = allowed;
      fixedBacklog = maxDelta;
    }
    fixedBacklog = Math.max(0, fixedBacklog - steps * fixedStep);
    return (long) steps;
  }

  /** How much time must pass until a wait of so many seconds is due. */
  public static long waitNanos(double seconds) {
    return lengthOf(checkTime(seconds) * NANOS_PER_SECOND);
  }

  /** Rounds the length of a wait. One that is not zero stays so. */
  public static long lengthOf(double nanos) {
    return nanos <= 0 ? 0 : Math.max(1, Math.round(nanos));
  }

  public static double checkTime(double seconds) {
    if (Double.isNaN(seconds)) {
      throw new IllegalArgumentException("The time to wait is NaN.");
    }
    return seconds;
  }

  /** Adds to a time, where too much is {@link #NEVER}. */
  public static long plus(long time, long length) {
    return length > NEVER - time ? NEVER : time + length;
  }

  public static double seconds(long nanos) {
    return (double) nanos / NANOS_PER_SECOND;
  }
}
