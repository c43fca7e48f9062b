package dev.coyield;

/**
 * Says why a snapshot cannot be taken or restored. The message names the job, the routine, its line
 * and the remedy.
 */
public final class SnapshotException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception with a message. */
  public SnapshotException(String message) {
    super(message);
  }
}
