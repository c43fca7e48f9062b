package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/** The first fiber of a job, which also holds what all the job's fibers share. */
public abstract class BaseJob extends Fiber {
  static final byte LIVE = 0;

  /** Its fibers are out of the agenda, because it or its scope is paused. */
  static final byte FROZEN = 1;

  static final byte ENDED = 2;

  transient volatile byte status;

  /** Whether one of its fibers is on the Java stack. */
  transient boolean executing;

  /** Null only in a job that has been deserialised and not restored, which counts as ended. */
  @SuppressWarnings("NullAway.Init")
  transient ScopeNode scope;

  /** Its place in a {@link JobList} of its time line. */
  transient int listIndex = JobList.ABSENT;

  /** Its scope's time at its start, moved on by each pause. While frozen, relative to now. */
  transient long startedAt;

  transient volatile @Nullable JobExtras extras;

  /** For deserialisation. */
  protected BaseJob() {
    status = ENDED;
  }

  protected BaseJob(ScopeNode scope, BaseRoutine routine) {
    this.scope = scope;
    Routines.push(this, routine);
  }

  /** Returns its name, on any thread. */
  protected abstract String jobName();

  /** Returns how it ended: a result or a {@link Failure}. The subclass stores that. */
  protected abstract @Nullable Object ending();

  protected abstract void setEnding(@Nullable Object outcome);

  @Override
  final BaseJob job() {
    return this;
  }

  final JobExtras extras() {
    JobExtras known = extras;
    if (known != null) {
      return known;
    }
    synchronized (scope.loop) { // Not on the job, which users can lock.
      known = extras;
      if (known == null) {
        known = new JobExtras(this);
        extras = known;
      }
      return known;
    }
  }
}
