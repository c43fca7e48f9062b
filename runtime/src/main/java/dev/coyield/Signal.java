package dev.coyield;

import org.jspecify.annotations.Nullable;

/**
 * An event that routines wait for, with {@code Co.await(signal)}. It is never polled, and it
 * remembers nothing: to keep values until someone takes them, use a {@link Channel}.
 *
 * @param <T> the type of the value that it carries
 */
public final class Signal<T extends @Nullable Object> implements Awaitable<T> {
  final WaitQueue waiters = new WaitQueue();

  /** Creates a signal, which routines of any scheduler on one thread may wait for. */
  public Signal() {}

  /**
   * Resumes all who are waiting now, in order, with the value. Called from a routine, they resume
   * after that routine has suspended; otherwise before this returns.
   *
   * @throws IllegalStateException if a waiter's scheduler belongs to another thread
   */
  public void fire(T value) {
    waiters.checkThread();
    waiters.wakeAll(value);
  }
}
