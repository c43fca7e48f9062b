package dev.coyield;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says why a snapshot cannot be taken, written, read or restored. The message names the job, the
 * routine, its line and the remedy.
 */
public final class SnapshotException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable List<SavedRoutine> routines;

  /** Creates the exception with a message. */
  public SnapshotException(@Nullable String message) {
    this(message, List.of());
  }

  SnapshotException(@Nullable String message, List<SavedRoutine> routines) {
    super(message);
    this.routines = List.copyOf(routines);
  }

  /**
   * Returns the routines of a job that does not fit today's code, outermost first. If the cause
   * lies in a part of a combinator, they run through that part. For any other refusal it is empty.
   */
  public List<SavedRoutine> routines() {
    return routines == null ? List.of() : routines;
  }
}
