package dev.coyield.spi.save;

/**
 * Says why a value cannot be saved, or does not fit today's code. The message is whole sentences
 * that end with the remedy. The snapshot adds the job, and throws its own exception.
 */
public final class SaveProblem extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean isDamage;

  /** Creates a problem that is not damage. */
  public SaveProblem(String message) {
    this(message, false);
  }

  private SaveProblem(String message, boolean isDamage) {
    super(message, null, false, false);
    this.isDamage = isDamage;
  }

  /** Returns the problem of a damaged snapshot. */
  public static SaveProblem damage(String what) {
    return new SaveProblem("The snapshot is damaged: " + what + ". Load another copy of it.", true);
  }

  /** Whether no edit of the code explains it, so that the whole snapshot has to be refused. */
  public boolean isDamage() {
    return isDamage;
  }
}
