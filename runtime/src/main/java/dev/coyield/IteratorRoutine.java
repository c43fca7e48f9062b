package dev.coyield;

import dev.coyield.engine.Stateful;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** {@link Routine#of}: yields each element of an iterator. */
final class IteratorRoutine extends BuiltIn<Void> {

  @Nullable Iterator<?> steps;

  IteratorRoutine(@Nullable Iterator<?> steps) {
    this.steps = steps;
  }

  @Override
  protected int resume(int at) {
    return steps != null && steps.hasNext() ? suspend(1, steps.next()) : finish(null);
  }

  @Override
  protected void release() {
    Iterator<?> abandoned = steps;
    steps = null;
    if (abandoned instanceof Generator<?> generator) {
      generator.close();
    }
  }

  @Override
  Kind kind() {
    return Kind.OF;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {steps};
  }

  @Override
  void setValues(@Nullable Object[] values) {
    steps = (Iterator<?>) values[0];
  }

  @Override
  public @Nullable Stateful dismantle() {
    steps = null; // Closing a generator would run its clean-up.
    return null;
  }
}
