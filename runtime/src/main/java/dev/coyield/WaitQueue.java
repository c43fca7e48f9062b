package dev.coyield;

import org.jspecify.annotations.Nullable;

/** The fibers that wait for a signal, a channel or a job, in order. They may be any scheduler's. */
final class WaitQueue extends Node {
  /** Suspends a fiber here until {@code source} wakes it. */
  void add(Fiber fiber, Object source) {
    fiber.request(Fiber.EVENT, source);
    addBefore(fiber);
  }

  @Nullable Fiber first() {
    return isAlone() ? null : (Fiber) next;
  }

  /** Checks that this thread may wake every waiter. */
  void checkThread() {
    for (Node node = next; node != this; node = node.next) {
      ((Fiber) node).driver().checkThread();
    }
  }

  /** Wakes the first waiter, if there is one. */
  void wakeFirst(@Nullable Object value) {
    wake(1, value);
  }

  void wakeAll(@Nullable Object value) {
    wake(Integer.MAX_VALUE, value);
  }

  private void wake(int count, @Nullable Object value) {
    Fiber waiter = first();
    if (waiter == null) {
      return;
    }
    // No waiter runs before the driver is left, so one that waits again is not woken again.
    Driver current = Driver.current();
    Driver host = current != null ? current : waiter.driver();
    Driver outer = host.enter();
    try {
      for (int i = 0; i < count && waiter != null; i++, waiter = first()) {
        waiter.driver().wake(waiter, value);
      }
    } finally {
      host.leave(outer);
    }
  }
}
