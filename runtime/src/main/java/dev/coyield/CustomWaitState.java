package dev.coyield;

import dev.coyield.engine.Clock;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Poll;
import dev.coyield.engine.Stateful;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One yield of a user's own {@link Wait}, with what has passed since, pauses left out. */
final class CustomWaitState implements Poll, Wait.Context, Stateful {
  static final String TAG = "Wait.custom";

  Wait wait;
  Phase phase;
  long ageAtYield;

  private @Nullable Fiber fiber;
  private boolean counting;

  // What has passed; while it is counting, less the reading of the clock.
  private long frames;
  private long real;

  CustomWaitState(Wait wait, Phase phase, long ageAtYield) {
    this.wait = wait;
    this.phase = phase;
    this.ageAtYield = ageAtYield;
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    return new @Nullable Object[] {wait, phase, ageAtYield, frames(), realNanos()};
  }

  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  @Override
  public void load(@Nullable Object[] values) {
    wait = (Wait) Objects.requireNonNull(values[0]);
    phase = (Phase) Objects.requireNonNull(values[1]);
    ageAtYield = (Long) values[2];
    frames = (Long) values[3];
    real = (Long) values[4];
    counting = false;
  }

  @Override
  public void setCounting(Fiber waiter, boolean count) {
    fiber = waiter;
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
    return Clock.seconds(Jobs.ageOf(Objects.requireNonNull(fiber)) - ageAtYield);
  }

  @Override
  public double realSeconds() {
    return Clock.seconds(realNanos());
  }

  private long realNanos() {
    return counting ? real + clock().real() : real;
  }

  @Override
  public long frames() {
    return counting ? frames + clock().frame : frames;
  }

  private Clock clock() {
    return Jobs.scopeOf(Objects.requireNonNull(fiber)).agenda.clock;
  }
}
