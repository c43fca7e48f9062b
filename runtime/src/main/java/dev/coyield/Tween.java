package dev.coyield;

import dev.coyield.engine.Clock;
import dev.coyield.engine.Jobs;
import dev.coyield.spi.Origin;
import java.util.function.DoubleConsumer;

/** {@link Routine#tween}: waits one frame at a time, and reads the time from its job's age. */
final class Tween extends BuiltIn<Void> {
  private static final Origin ORIGIN = originOf(Routine.class, "tween");

  private final double seconds;
  private DoubleConsumer step;
  private long ageAtStart;

  Tween(double seconds, DoubleConsumer step) {
    this.seconds = Clock.checkTime(seconds);
    this.step = step;
  }

  @Override
  protected int resume(int at) {
    long age = Jobs.ageOf(fiber());
    if (at == 0) {
      ageAtStart = age;
      step.accept(0);
    } else if (age - ageAtStart < Clock.waitNanos(seconds)) {
      step.accept(Clock.seconds(age - ageAtStart) / seconds);
    } else {
      step.accept(1);
      return done();
    }
    return suspend(1);
  }

  @Override
  protected void release() {
    step = share -> {};
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }
}
