package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/** The fibers that wait for one thing to happen, in order. They may be any scheduler's. */
public class WaitQueue extends Link {
  /** The signal, channel or job whose queue this is, or null for a future's. */
  public final @Nullable Object owner;

  public WaitQueue(@Nullable Object owner) {
    this.owner = owner;
  }

  public final @Nullable Fiber first() {
    return isAlone() ? null : (Fiber) next;
  }

  /** Returns the waiter after the given one. */
  public final @Nullable Fiber after(Fiber waiter) {
    return waiter.next == this ? null : (Fiber) waiter.next;
  }

  /** Returns the waiter, if there is exactly one. */
  final @Nullable Fiber only() {
    return next == previous ? first() : null;
  }

  /** Called when a fiber has left without being woken. */
  void waiterLeft() {}

  /**
   * Checks that this thread may wake the first waiter, or all of them, and returns a run loop to
   * enter meanwhile. That is {@code host} if there is one already, and null if none is needed.
   */
  public final @Nullable RunLoop prepareToWake(boolean all, @Nullable RunLoop host) {
    Fiber first = first();
    for (Fiber waiter = first; waiter != null; waiter = all ? after(waiter) : null) {
      waiter.loop().checkThread();
    }
    if (host != null || first == null) {
      return host;
    }
    RunLoop current = RunLoop.current();
    return current != null ? current : first.loop();
  }

  /** Wakes the first waiter, and returns whether there was one. It does not run yet. */
  public final boolean wakeFirst(@Nullable Object outcome) {
    Fiber waiter = first();
    if (waiter != null) {
      waiter.loop().wake(waiter, outcome);
    }
    return waiter != null;
  }

  public final void wakeAll(@Nullable Object outcome) {
    while (!isAlone()) {
      wakeFirst(outcome);
    }
  }
}
