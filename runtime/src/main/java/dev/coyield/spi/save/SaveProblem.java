package dev.coyield.spi.save;

import org.jspecify.annotations.Nullable;

/**
 * Says why a value cannot be saved, or does not fit today's code. The message is whole sentences
 * that end with the remedy. The snapshot adds the job, and throws its own exception.
 */
public final class SaveProblem extends Exception {
  private static final long serialVersionUID = 1;

  private static final String OR_HANDLE =
      " To go on without this job, pass a misfit handler to restore.";

  private final boolean isDamage;

  /** Creates a problem that is not damage. */
  public SaveProblem(String message) {
    this(message, false, null);
  }

  private SaveProblem(String message, boolean isDamage, @Nullable Throwable cause) {
    super(message, cause, false, false);
    this.isDamage = isDamage;
  }

  /** Returns the problem of a damaged snapshot. */
  public static SaveProblem damage(String what) {
    return new SaveProblem(
        "The snapshot is damaged: " + what + ". Load another copy of it.", true, null);
  }

  /** Returns the problem of something that an edit of the code has left behind. */
  static SaveProblem misfit(String reasonAndRemedy) {
    return new SaveProblem(reasonAndRemedy + OR_HANDLE);
  }

  /** Returns the problem of a class that is there, but fails to load. It counts as damage. */
  static SaveProblem unusable(String name, LinkageError failure) {
    Throwable cause = failure.getCause();
    return new SaveProblem(
        "The snapshot needs "
            + name
            + ", which cannot be loaded: "
            + failure
            + (cause == null ? "" : ", caused by " + cause)
            + ". Mend the build, and load it again.",
        true,
        failure);
  }

  /** The message without the advice that only a caller of {@code restore} can follow. */
  String reasonAndRemedy() {
    return String.valueOf(getMessage()).replace(OR_HANDLE, "");
  }

  /** Whether no edit of the code explains it, so that the whole snapshot has to be refused. */
  public boolean isDamage() {
    return isDamage;
  }
}
