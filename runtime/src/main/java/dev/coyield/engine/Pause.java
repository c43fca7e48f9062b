package dev.coyield.engine;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** One hold on a scope. It is open while it is among that scope's holds. */
public final class Pause {
  /** The object by which users know it. */
  public final Object handle;

  public final Timeline scope;

  /** The scope of the job that took it, if a job did. */
  public final @Nullable Timeline takenIn;

  /** That job. It is held weakly, since a hold may outlive it. */
  public final WeakReference<JobFiber> taker;

  public Pause(
      Object handle, Timeline scope, @Nullable Timeline takenIn, @Nullable JobFiber taker) {
    this.handle = handle;
    this.scope = scope;
    this.takenIn = takenIn;
    this.taker = new WeakReference<>(taker);
  }
}
