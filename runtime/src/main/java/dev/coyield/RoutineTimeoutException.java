package dev.coyield;

/** Thrown by {@link Routine#timeout} when its time runs out. */
public final class RoutineTimeoutException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception with a message. */
  public RoutineTimeoutException(String message) {
    super(message);
  }
}
