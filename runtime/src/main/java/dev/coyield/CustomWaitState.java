package dev.coyield;

import dev.coyield.engine.Clock;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Poll;

/** One yield of a user's own {@link Wait}, with what has passed since, pauses left out. */
final class CustomWaitState implements Poll, Wait.Context {
  final Wait wait;
  final Phase phase;
  final long ageAtYield;

  private final Fiber fiber;
  private boolean counting;

  // What has passed; while it is counting, less the reading of the clock.
  private long frames;
  private long real;

  /** Creates one that is not counting yet, after so many frames and real nanoseconds. */
  CustomWaitState(Wait wait, Phase phase, Fiber fiber, long ageAtYield, long frames, long real) {
    this.wait = wait;
    this.phase = phase;
    this.fiber = fiber;
    this.ageAtYield = ageAtYield;
    this.frames = frames;
    this.real = real;
  }

  @Override
  public void setCounting(boolean count) {
    int sign = count ? -1 : 1;
    frames += sign * clock().frame;
    real += sign * clock().real();
    counting = count;
  }

  @Override
  public boolean keepWaiting() {
    return wait.keepWaiting(this);
  }

  @Override
  public int pass() {
    return phase.pass;
  }

  @Override
  public double seconds() {
    return Clock.seconds(Jobs.ageOf(fiber) - ageAtYield);
  }

  @Override
  public double realSeconds() {
    return Clock.seconds(realNanos());
  }

  long realNanos() {
    return counting ? real + clock().real() : real;
  }

  @Override
  public long frames() {
    return counting ? frames + clock().frame : frames;
  }

  private Clock clock() {
    return Jobs.scopeOf(fiber).agenda.clock;
  }
}
