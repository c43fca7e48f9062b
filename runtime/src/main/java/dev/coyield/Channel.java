package dev.coyield;

import dev.coyield.spi.Origin;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded queue whose items routines wait for. Each item goes to one receiver, and receivers
 * are served in order.
 *
 * <p>It is not thread-safe. From another thread, write {@code scheduler.execute(() ->
 * channel.offer(item))}.
 *
 * @param <T> the type of the items
 */
public final class Channel<T extends @Nullable Object> {
  private static final Origin RECEIVE = Routine.builtInOrigin(Channel.class, "receive");
  private static final Object NULL_ITEM = new Object();

  private final Deque<Object> items = new ArrayDeque<>();
  private final WaitQueue receivers = new WaitQueue();

  /** How many of the items are kept for receivers that are woken but have not resumed. */
  private int promised;

  private boolean closed;

  /** Creates an open, empty channel. */
  public Channel() {}

  /**
   * Adds an item, which may be null, and wakes the receiver that has waited longest.
   *
   * @return false, with nothing added, if the channel is closed
   * @throws IllegalStateException if that receiver's scheduler belongs to another thread
   */
  public boolean offer(T item) {
    if (closed) {
      return false;
    }
    Fiber receiver = receivers.first();
    if (receiver != null) {
      receiver.driver().checkThread();
    }
    items.add(item == null ? NULL_ITEM : item);
    promiseItem();
    return true;
  }

  /**
   * Returns something to await for the oldest item, which comes at once if there is one. The item
   * is taken only when the receiver resumes, so one that is stopped takes nothing. When the channel
   * is closed and empty, the await throws {@link NoSuchElementException}.
   */
  public Awaitable<T> receive() {
    return new Receive();
  }

  /**
   * Refuses further items and wakes the receivers. Items that are in the channel can still be
   * received.
   *
   * @throws IllegalStateException if a receiver's scheduler belongs to another thread
   */
  public void close() {
    receivers.checkThread();
    closed = true;
    receivers.wakeAll(null);
  }

  private void promiseItem() {
    Fiber receiver = receivers.first();
    if (receiver != null) {
      ((Channel<?>.Receive) receiver.top()).hasPromise = true;
      promised++;
      receivers.wakeFirst(null);
    }
  }

  private final class Receive extends Routine<T> {
    private boolean hasPromise;

    @Override
    protected int resume(int at) {
      if (hasPromise) {
        hasPromise = false;
        promised--;
      }
      if (items.size() > promised) {
        Object item = items.remove();
        fiber().value = item == NULL_ITEM ? null : item;
        return 0;
      }
      if (closed) {
        throw new NoSuchElementException("The channel is closed and empty.");
      }
      fiber().request(Fiber.EVENT, Channel.this);
      receivers.addBefore(fiber());
      return 1;
    }

    @Override
    protected void release() {
      if (hasPromise) { // It was stopped, so the item is the next receiver's.
        hasPromise = false;
        promised--;
        promiseItem();
      }
    }

    @Override
    Routine<?> toEnter() {
      return depth == 0 ? this : new Receive();
    }

    @Override
    protected Origin origin() {
      return RECEIVE;
    }
  }
}
