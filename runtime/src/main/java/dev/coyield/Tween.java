package dev.coyield;

import dev.coyield.engine.Clock;
import dev.coyield.engine.Jobs;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** {@link Routine#tween}: waits one frame at a time, and reads the time from its job's age. */
final class Tween extends BuiltIn<Void> {

  private double seconds;
  private @Nullable DoubleConsumer step;
  private long ageAtStart;

  Tween(double seconds, @Nullable DoubleConsumer step) {
    this.seconds = Clock.checkTime(seconds);
    this.step = step;
  }

  @Override
  protected int resume(int at) {
    DoubleConsumer step = Objects.requireNonNull(this.step);
    long age = Jobs.ageOf(fiber());
    if (at == 0) {
      ageAtStart = Jobs.tweenStart(fiber());
      step.accept(0);
    } else if (age - ageAtStart
        < Clock.waitNanos(seconds) - Jobs.scopeOf(fiber()).agenda.clock.tolerance) {
      step.accept(Math.max(0, Clock.seconds(age - ageAtStart) / seconds));
    } else {
      step.accept(1);
      Jobs.setTweenDue(fiber(), Clock.plus(ageAtStart, Clock.waitNanos(seconds)));
      return finish(null);
    }
    return suspend(1, null);
  }

  @Override
  protected void release() {
    step = null;
  }

  @Override
  Kind kind() {
    return Kind.TWEEN;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {seconds, step, ageAtStart};
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the values that were saved.
  void setValues(@Nullable Object[] values) {
    seconds = (Double) values[0];
    step = (DoubleConsumer) values[1];
    ageAtStart = (Long) values[2];
  }
}
