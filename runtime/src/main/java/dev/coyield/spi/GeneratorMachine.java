package dev.coyield.spi;

import dev.coyield.spi.generator.ObjectGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of a generated generator of objects.
 *
 * @param <T> the type of the elements
 */
public abstract class GeneratorMachine<T extends @Nullable Object> extends ObjectGenerator<T> {
  /** Creates a generator that has not run yet. */
  protected GeneratorMachine() {}
}
