package dev.coyield;

import dev.coyield.spi.Origin;
import java.util.Collections;
import java.util.Iterator;

/** {@link Routine#of}: yields each element of an iterator. */
final class IteratorRoutine extends BuiltIn<Void> {
  private static final Origin ORIGIN = originOf(Routine.class, "of");

  Iterator<?> steps;

  IteratorRoutine(Iterator<?> steps) {
    this.steps = steps;
  }

  @Override
  protected int resume(int at) {
    return steps.hasNext() ? suspend(1, steps.next()) : done();
  }

  @Override
  protected void release() {
    Iterator<?> abandoned = steps;
    steps = Collections.emptyIterator();
    if (abandoned instanceof Generator<?> generator) {
      generator.close();
    }
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }
}
