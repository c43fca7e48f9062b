package dev.coyield.spi;

import dev.coyield.AsyncGenerator;
import dev.coyield.spi.generator.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of a generated generator that waits. It runs as a routine of its consumer's job.
 *
 * @param <T> the type of the elements
 */
public abstract class AsyncGeneratorMachine<T extends @Nullable Object>
    extends RoutineMachine<@Nullable Void> implements AsyncGenerator<T> {
  /** Creates a generator that has not run yet. */
  protected AsyncGeneratorMachine() {}

  /** Suspends at {@code point} and hands the value over. */
  public final int emit(int point, T value) {
    Cursor.emit(this, value);
    return point;
  }

  /** Outside any {@code try}, has another generator take its place. Null has no elements. */
  public final int handOverElements(int point, @Nullable AsyncGenerator<? extends T> other) {
    if (other == null) {
      return done();
    }
    Cursor.handOver(this, Steps.machineOf(other));
    return point;
  }
}
