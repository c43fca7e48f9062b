package dev.coyield.snapshot;

import dev.coyield.engine.Failure;
import org.jspecify.annotations.Nullable;

/** An outcome as the first two values of an item: whether it is a failure, and what it holds. */
final class Outcomes {
  static final int SIZE = 2;

  private Outcomes() {}

  /** Returns the values of how a job has ended. */
  static @Nullable Object[] save(@Nullable Object ending) {
    return ending instanceof Failure failure
        ? new @Nullable Object[] {true, failure.thrown()}
        : new @Nullable Object[] {false, ending};
  }

  /** Returns the values of a fiber's wait. An outcome that waiters share stays one object. */
  static @Nullable Object[] saveWait(@Nullable Object outcome, @Nullable Object source) {
    boolean isStop = outcome == Failure.STOP;
    return new @Nullable Object[] {isStop, isStop ? null : outcome, source};
  }

  static boolean areSame(@Nullable Object ending, @Nullable Object other) {
    return ending == other
        || (ending instanceof Failure one
            && other instanceof Failure two
            && one.thrown() == two.thrown());
  }

  static boolean fits(@Nullable Object[] values) {
    return values[0] instanceof Boolean failed
        && (!failed || values[1] == null || values[1] instanceof Throwable);
  }

  static @Nullable Object load(@Nullable Object[] values) {
    if (!Boolean.TRUE.equals(values[0])) {
      return values[1];
    }
    return values[1] instanceof Throwable thrown ? new Failure(thrown) : Failure.STOP;
  }
}
