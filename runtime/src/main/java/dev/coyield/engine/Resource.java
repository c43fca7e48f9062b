package dev.coyield.engine;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * What a job takes and later closes: a hold, an effect or a permit. While it is open it is in a
 * list of its scheduler's, from which a restore learns what to close and to take again.
 */
public abstract class Resource extends Link {
  transient boolean open;

  /** The scope of the job that took it, if a job did. */
  transient @Nullable ScopeNode takenIn;

  /** That job. It is held weakly, since the resource may outlive it. */
  transient @Nullable WeakReference<BaseJob> taker;

  protected Resource() {}

  /** Returns what it is a resource of. */
  protected abstract Stateful contents();

  /** Tells whether opening and closing it run the user's code. */
  protected boolean isEffect() {
    return false;
  }

  /** Does what it stands for. It has just been opened, for the first time or by a restore. */
  protected abstract void begin();

  /** Undoes {@link #begin}. A restore settles the contents later, so then nobody is woken. */
  protected abstract void end(boolean inRestore);
}
