package dev.coyield;

import dev.coyield.engine.Observer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@link Job#join}: waits for a job without taking on its failure. */
final class JoinRoutine extends BuiltIn<Job.State> implements Observer {

  private Job<?> job;

  JoinRoutine(Job<?> job) {
    this.job = job;
  }

  @Override
  protected int resume(int at) {
    return job.isDone() ? finish(job.state()) : suspend(1, job);
  }

  @Override
  Routine<Job.State> again() {
    return new JoinRoutine(job);
  }

  @Override
  Kind kind() {
    return Kind.JOIN;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {job};
  }

  @Override
  void setValues(@Nullable Object[] values) {
    job = (Job<?>) Objects.requireNonNull(values[0]);
  }
}
