package dev.coyield;

import org.jspecify.annotations.Nullable;

/**
 * Each thread's current driver. Every call into a scheduler reads it once and writes it twice, so
 * an instance remembers the last thread's cell instead of looking it up each time.
 */
final class ThreadCell {
  /** A plain array, so that an idle thread keeps none of our classes loaded. */
  private static final ThreadLocal<@Nullable Object[]> CELLS =
      ThreadLocal.withInitial(() -> new Object[1]);

  private Known known = new Known(Thread.currentThread(), CELLS.get());

  private static final class Known {
    final Thread thread;
    final @Nullable Object[] cell;

    Known(Thread thread, @Nullable Object[] cell) {
      this.thread = thread;
      this.cell = cell;
    }
  }

  static @Nullable Driver current() {
    return (Driver) CELLS.get()[0];
  }

  /** Makes a driver this thread's current one, and returns the one that was. */
  @Nullable Driver swap(@Nullable Driver driver) {
    Known last = known;
    if (last.thread != Thread.currentThread()) {
      last = new Known(Thread.currentThread(), CELLS.get());
      known = last;
    }
    Object before = last.cell[0];
    if (before != driver) {
      last.cell[0] = driver;
    }
    return (Driver) before;
  }
}
