package dev.coyield.snapshot;

import dev.coyield.engine.Failure;
import org.jspecify.annotations.Nullable;

/** An outcome as the first two values of an item: whether it is a failure, and what it holds. */
final class Outcomes {
  static final int SIZE = 2;

  private Outcomes() {}

  /** Returns an array of the given length that begins with the outcome. */
  static @Nullable Object[] save(@Nullable Object outcome, int length) {
    @Nullable Object[] values = new Object[length];
    values[0] = outcome instanceof Failure;
    values[1] = outcome instanceof Failure failure ? failure.thrown() : outcome;
    return values;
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
