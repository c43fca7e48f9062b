package dev.coyield;

import dev.coyield.engine.Observer;
import dev.coyield.spi.Origin;

/** {@link Job#join}: waits for a job without taking on its failure. */
final class JoinRoutine extends BuiltIn<Job.State> implements Observer {
  private static final Origin ORIGIN = originOf(Job.class, "join");

  private final Job<?> job;

  JoinRoutine(Job<?> job) {
    this.job = job;
  }

  @Override
  protected int resume(int at) {
    return job.isDone() ? finish(job.state()) : await(1, job);
  }

  @Override
  Routine<Job.State> again() {
    return new JoinRoutine(job);
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }
}
