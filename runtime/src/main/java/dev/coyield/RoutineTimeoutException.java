package dev.coyield;

import dev.coyield.engine.Fiber;
import dev.coyield.engine.Routines;
import dev.coyield.spi.machine.Traces;

/** Thrown by {@link Routine#timeout} when its time runs out. */
public final class RoutineTimeoutException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception with a message. */
  public RoutineTimeoutException(String message) {
    super(message);
    super.fillInStackTrace();
  }

  /**
   * Its trace is the routines that waited, and not the scheduler's stack. Walking that would take
   * longer than all else that a simulation does.
   */
  RoutineTimeoutException(double seconds, Fiber waiter) {
    super("Timed out after " + seconds + " s.");
    setStackTrace(Traces.of(Routines.chain(waiter)));
  }

  /** Does nothing: the constructors set the trace. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
