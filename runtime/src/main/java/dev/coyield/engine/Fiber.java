package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/**
 * A stack of routines of which only the top one runs, and what that one waits for. It is a job, or
 * a {@link Part} of one of a job's combinators.
 *
 * <p>The fields are transient because a job can be serialised, and only a restore refills them.
 */
public abstract class Fiber extends Link {
  /** One of {@link States}. */
  transient byte state;

  transient @Nullable BaseRoutine top;

  /** How deep the top routine is nested in its job, from 1. */
  transient int depth;

  /** What it has yielded, and then the poll, queue or part that stands for that. */
  transient @Nullable Object waitingFor;

  /** What it resumes with: a result or a {@link Claim}. */
  transient @Nullable Object outcome;

  /** While it is in a {@link TimerWheel}, its deadline there. Otherwise see {@link #timeLeft}. */
  transient long due;

  /** Its place in a {@link TimerWheel}: a cell of the slots or, inverted, one of the due timers. */
  transient int timerIndex = TimerWheel.ABSENT;

  /** Rises with each suspension in a scheduler, and so gives the order of yielding. */
  transient long ticket;

  Fiber() {}

  abstract BaseJob job();

  /** Returns null unless it has been told to stop. */
  abstract @Nullable StopMark mark();

  abstract void setMark(StopMark mark);

  /** Returns its own values of what the scheduler {@linkplain Carrying carries}. */
  abstract @Nullable Object @Nullable [] carried();

  abstract void setCarried(@Nullable Object[] values);

  final RunLoop loop() {
    return job().scope.loop;
  }

  final Agenda agenda() {
    return job().scope.agenda;
  }

  @SuppressWarnings("NullAway") // Only a fiber that has ended has no routine.
  final BaseRoutine top() {
    return top;
  }

  /** Reads what a resume needs, to bring it into the cache. The result means nothing. */
  final long touch() {
    BaseRoutine routine = top;
    return due + job().startedAt + (routine == null || routine.caller == null ? 0 : 1);
  }

  /**
   * The frames or nanoseconds of its own time that a timer has left while it is in no wheel. The
   * fraction is kept, so that changes of speed do not add up to an error.
   */
  final double timeLeft() {
    return Double.longBitsToDouble(due);
  }

  final void setTimeLeft(double left) {
    due = Double.doubleToRawLongBits(left);
  }
}
