package dev.coyield;

import dev.coyield.spi.Machine;
import dev.coyield.spi.Origin;
import java.util.Collections;
import java.util.Iterator;

/** {@link Routine#of}: yields each element of an iterator. */
final class IteratorRoutine extends Routine<Void> {
  private static final Origin ORIGIN = builtInOrigin(Routine.class, "of");

  private Iterator<?> steps;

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
  Machine shownMachine() {
    return steps instanceof Machine generator ? generator : this;
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }
}
