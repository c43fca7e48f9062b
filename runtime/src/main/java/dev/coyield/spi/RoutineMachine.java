package dev.coyield.spi;

import dev.coyield.Routine;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of a generated routine. It inherits the suspension methods from {@link Routine},
 * where they can reach the scheduler.
 *
 * @param <T> the type of the result
 */
public abstract class RoutineMachine<T extends @Nullable Object> extends Routine<T> {
  /** Creates a routine that has not run yet. */
  protected RoutineMachine() {}
}
