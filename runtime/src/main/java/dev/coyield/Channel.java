package dev.coyield;

import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Routines;
import dev.coyield.engine.RunLoop;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.WaitQueue;
import dev.coyield.engine.WaitSource;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * A queue whose items routines wait for. Each item goes to one receiver, and receivers are served
 * in order, as are senders that wait for room.
 *
 * <p>It is not thread-safe. From another thread, write {@code scheduler.execute(() ->
 * channel.offer(item))}.
 *
 * @param <T> the type of the items
 */
public final class Channel<T extends @Nullable Object> extends WaitSource
    implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  /** Stands for a null item, which the queue cannot hold. */
  private enum Null {
    ITEM
  }

  private final ArrayDeque<Object> items = new ArrayDeque<>();
  private final int capacity;
  boolean closed;

  /** How many of the items are kept for receivers that are woken but have not resumed. */
  transient int promised;

  private transient @Nullable WaitQueue receivers;
  private transient @Nullable WaitQueue senders;
  transient Listeners.@Nullable Entry<T> subscription;

  /** Creates an open, empty channel with no limit on its items. */
  public Channel() {
    this(Integer.MAX_VALUE);
  }

  /**
   * Creates an open, empty channel that holds at most so many items.
   *
   * @throws IllegalArgumentException if the capacity is less than 1
   */
  public Channel(int capacity) {
    if (capacity < 1) {
      throw new IllegalArgumentException(
          "The capacity must be at least 1, but it is " + capacity + ".");
    }
    this.capacity = capacity;
  }

  /**
   * Adds an item, which may be null, and wakes the receiver that has waited longest.
   *
   * @return false, with nothing added, if the channel is closed or full
   * @throws IllegalStateException if that receiver's scheduler belongs to another thread
   */
  public boolean offer(T item) {
    if (closed || items.size() >= capacity) {
      return false;
    }
    RunLoop host = receivers().prepareToWake(false, null);
    RunLoop outer = host == null ? null : host.enter();
    try {
      add(item);
    } finally {
      if (host != null) {
        host.leave(outer);
      }
    }
    return true;
  }

  /**
   * Returns something that sends the item when it is awaited, and ends when the item is in: at once
   * if there is room. A sender that is stopped before then sends nothing. If the channel is closed
   * before then, the await throws {@link IllegalStateException}.
   */
  public Awaitable<Void> send(T item) {
    return new SendRoutine<>(this, item);
  }

  /**
   * Returns something to await for the oldest item, which comes at once if there is one. The item
   * is taken only when the receiver resumes, so one that is stopped takes nothing. When the channel
   * is closed and empty, the await throws {@link NoSuchElementException}.
   */
  public Awaitable<T> receive() {
    return new ReceiveRoutine<>(Kind.RECEIVE, this);
  }

  /** Returns the number of items in it. */
  public int size() {
    return items.size();
  }

  /**
   * Refuses further items, and wakes the receivers and senders. Items that are in the channel can
   * still be received.
   *
   * @throws IllegalStateException if a waiter's scheduler belongs to another thread
   */
  @Override
  public void close() {
    RunLoop host = senders().prepareToWake(true, receivers().prepareToWake(true, null));
    closed = true;
    stopListening();
    if (host != null) {
      RunLoop outer = host.enter();
      try {
        receivers().wakeAll(null);
        senders().wakeAll(null);
      } finally {
        host.leave(outer);
      }
    }
  }

  /** Adds an item for which there is room. If a receiver waits, a loop must have been entered. */
  void add(T item) {
    store(item);
    promiseItem();
  }

  /** Keeps an item for the first receiver, if there is one, and wakes it. */
  void promiseItem() {
    Fiber receiver = receivers().first();
    if (receiver != null) {
      promiseTo(receiver);
      receivers().wakeFirst(null);
      noteReceivers();
    }
  }

  /** Takes the oldest item, and lets that of the first waiting sender in. */
  @SuppressWarnings({"unchecked", "NullAway"}) // Only items of type T were added.
  T take() {
    senders().prepareToWake(false, null);
    Object item = items.remove();
    Fiber sender = senders().first();
    if (sender != null && items.size() < capacity) {
      senders().wakeFirst(null);
      add(itemOf(sender));
    }
    return item == Null.ITEM ? null : (T) item;
  }

  /**
   * For the engine.
   *
   * @hidden
   */
  @Override
  @SuppressWarnings("InvalidBlockTag")
  protected @Nullable Stateful contents() {
    return items != null && capacity > 0 ? new ChannelContents<>(this) : null;
  }

  /**
   * For the engine.
   *
   * @hidden
   */
  @Override
  @SuppressWarnings("InvalidBlockTag")
  protected BaseRoutine receiver() {
    return new ReceiveRoutine<>(Kind.NEXT_ITEM, this);
  }

  List<T> items() {
    List<T> all = new ArrayList<>();
    items.forEach(item -> all.add(unmask(item)));
    return all;
  }

  void setItems(List<T> all) {
    items.clear();
    all.forEach(this::store);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only items of type T were added.
  private T unmask(Object item) {
    return item == Null.ITEM ? null : (T) item;
  }

  /** After a restore, wakes for the next update those who have no more reason to wait. */
  void settle() {
    for (Fiber sender = senders().first();
        sender != null && (closed || items.size() < capacity);
        sender = senders().first()) {
      Rebuilding.wakeInNextUpdate(sender, null);
      if (!closed) {
        store(itemOf(sender));
      }
    }
    for (Fiber receiver = receivers().first();
        receiver != null && (closed || items.size() > promised);
        receiver = receivers().first()) {
      Rebuilding.wakeInNextUpdate(receiver, null);
      if (items.size() > promised) {
        promiseTo(receiver);
      }
    }
    noteReceivers();
  }

  private void store(T item) {
    items.add(item == null ? Null.ITEM : item);
  }

  private void promiseTo(Fiber receiver) {
    ((ReceiveRoutine<?>) Routines.topOf(receiver)).hasPromise = true;
    promised++;
  }

  @SuppressWarnings("unchecked") // Only this channel's senders are in its queue.
  private T itemOf(Fiber sender) {
    return ((SendRoutine<T>) Routines.topOf(sender)).takeItem();
  }

  void stopListening() {
    if (subscription != null) {
      subscription.cancel();
      subscription = null;
    }
  }

  /** Tells the signal that it listens to, if any, whether a receiver waits. */
  void noteReceivers() {
    if (subscription != null) {
      subscription.setAwaited(receivers().first() != null);
    }
  }

  WaitQueue receivers() {
    if (receivers == null) {
      receivers = new WaitQueue(this);
    }
    return receivers;
  }

  WaitQueue senders() {
    if (senders == null) {
      senders = new WaitQueue(this);
    }
    return senders;
  }
}
