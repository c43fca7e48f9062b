package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/** The first fiber of a job, which also holds what all the job's fibers share. */
public abstract class BaseJob extends Fiber {
  static final byte ACTIVE = 0;
  static final byte STOPPING = 1;
  static final byte ENDED = 2;

  /**
   * Where the job is in its life. Any thread may read it.
   *
   * <pre>
   * status    event                      what happens, in this order                    then
   * --------  -------------------------  ---------------------------------------------  --------
   * (new)     start, or a post's turn    it joins its scope, waits for the jobs that    ACTIVE
   *                                      were stopped by its name, and runs
   * ACTIVE    stop or kill               it is marked, its own pause ends, and its      STOPPING
   *                                      clean-up runs, unless that has to wait
   * STOPPING  stop                       nothing                                        STOPPING
   * STOPPING  kill                       it is marked again, and unwinds at once        STOPPING
   * either    its last routine ends      its ending is settled: the stop, if it is      the same
   *                                      STOPPING. Co.scope() closes, and a Drain
   *                                      stops the jobs there and waits for them
   * either    those jobs have ended      it leaves its scope, its ending is published,  ENDED
   *                                      waiters are woken, futures complete, onError
   *                                      is told, and then the waiters run
   * any       a restore                  it is dropped, or put back as it was saved     any
   * </pre>
   *
   * <p>Until it has ended it may also be {@link #frozen} or {@link #executing}, in either status.
   */
  transient volatile byte status;

  /** Whether its fibers are out of the agenda, because it or its scope is paused. */
  transient boolean frozen;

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
    Carrying.inherit(this);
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

  @Override
  final @Nullable StopMark mark() {
    return status == STOPPING ? extras().mark : null;
  }

  @Override
  final void setMark(StopMark mark) {
    extras().mark = mark;
    status = STOPPING;
  }

  @Override
  final @Nullable Object @Nullable [] carried() {
    return extras().carried;
  }

  @Override
  final void setCarried(@Nullable Object[] values) {
    extras().carried = values;
  }

  final WaitQueue waiters() {
    JobExtras known = extras();
    if (known.waiters == null) {
      known.waiters = new WaitQueue(this);
    }
    return known.waiters;
  }

  final JobExtras extras() {
    JobExtras known = extras;
    if (known != null) {
      return known;
    }
    synchronized (scope.loop) { // Not on the job, which users can lock.
      known = extras;
      if (known == null) {
        known = new JobExtras();
        extras = known;
      }
      return known;
    }
  }
}
