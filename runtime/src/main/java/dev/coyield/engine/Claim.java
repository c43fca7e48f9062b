package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/**
 * An outcome that must not get lost: a failure, a value to close, a permit or a channel's item.
 *
 * <p>It stands in for the outcome wherever that waits: in a woken fiber, or in a combinator. It
 * ends in one of two ways. A routine of the user's {@linkplain #take takes} it, or whoever holds it
 * is stopped or loses a race, and {@linkplain #drop drops} it, which gives it back.
 */
public abstract class Claim implements Stateful {
  /** Set if other claims stand for the same outcome. Only the last to be dropped is given back. */
  @Nullable Share share;

  protected Claim() {}

  /** Returns the outcome that it stands for, which has now reached the fiber's top routine. */
  protected abstract @Nullable Object taken(Fiber fiber);

  /** Sees to an outcome that has reached no routine of the job that held it, or of any other. */
  protected abstract void giveBack(BaseJob holder);

  /** Returns the result that it stands for, and leaves it as it is. */
  protected @Nullable Object value() {
    return null;
  }

  /** Tells it that a restore has taken its fiber apart. */
  protected void dismantled() {}

  static @Nullable Object take(Fiber fiber, @Nullable Object outcome) {
    if (!(outcome instanceof Claim claim)) {
      return outcome;
    } else if (claim.share != null) {
      claim.share.resolve();
    }
    return claim.taken(fiber);
  }

  /** Lets go of any outcome. That may run the user's code, so the job must be executing. */
  public static void drop(Fiber holder, @Nullable Object outcome) {
    if (outcome instanceof Claim claim && (claim.share == null || claim.share.leave())) {
      claim.giveBack(holder.job());
    }
  }
}
