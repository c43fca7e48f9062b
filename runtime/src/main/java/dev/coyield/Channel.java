package dev.coyield;

import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.RunLoop;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.WaitQueue;
import dev.coyield.engine.WaitSource;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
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

  /**
   * The queue as it is stored. Saves hold these three fields and can gain no other, so a channel
   * that listens or has a cause keeps only a {@link StoredChannel} here.
   */
  private ArrayDeque<Object> items = new ArrayDeque<>();

  final int capacity;
  boolean closed;

  /** Null until its first use, since Kryo sets the stored fields after it has made the channel. */
  private transient @Nullable ArrayDeque<Object> queue;

  /** What receivers get once it is closed and empty. */
  transient @Nullable Throwable cause;

  /** The oldest items, if they have been taken and put back. */
  transient @Nullable ArrayDeque<TakenItem<T>> returned;

  transient long nextRank;
  private transient @Nullable Promise promise;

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
    if (closed || queue().size() >= capacity) {
      return false;
    }
    RunLoop loop = receivers().prepareToWake(false, null);
    RunLoop outer = loop == null ? null : loop.enter();
    try {
      add(item);
    } finally {
      if (loop != null) {
        loop.leave(outer);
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
   * is closed and empty, the await throws {@link ChannelClosedException}, or the cause that it was
   * closed with.
   */
  public Awaitable<T> receive() {
    return new ReceiveRoutine<>(Kind.RECEIVE, this);
  }

  /**
   * Takes the oldest item that is kept for no receiver, or returns null if there is none.
   *
   * @throws IllegalStateException if a waiting sender's scheduler belongs to another thread
   */
  public @Nullable T poll() {
    if (queue().size() <= promised) {
      return null;
    }
    RunLoop loop = senders().prepareToWake(false, null);
    RunLoop outer = loop == null ? null : loop.enter();
    try {
      return take(promised);
    } finally {
      if (loop != null) {
        loop.leave(outer);
      }
    }
  }

  /** Tells whether it has been closed. It may still hold items. */
  public boolean isClosed() {
    return closed;
  }

  /** Returns the number of items in it. */
  public int size() {
    return queue().size();
  }

  /**
   * Refuses further items, and wakes the receivers and senders. Items that are in the channel can
   * still be received.
   *
   * @throws IllegalStateException if a waiter's scheduler belongs to another thread
   */
  @Override
  public void close() {
    closeWith(null);
  }

  /**
   * As {@link #close()}. Once the channel is empty, receivers get the cause thrown. Only the first
   * close counts.
   */
  public void close(Throwable cause) {
    closeWith(Objects.requireNonNull(cause, "cause"));
  }

  private void closeWith(@Nullable Throwable reason) {
    if (closed) {
      return;
    }
    RunLoop loop = senders().prepareToWake(true, receivers().prepareToWake(true, null));
    closed = true;
    stopListening();
    setCause(reason);
    if (loop != null) {
      RunLoop outer = loop.enter();
      try {
        receivers().wakeAll(null);
        senders().wakeAll(null);
      } finally {
        loop.leave(outer);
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
    if (receivers().size() > 0) {
      receivers().wakeFirst(promise());
      noteReceivers();
    }
  }

  /** Keeps one more item for a receiver, and returns what that one is woken with. */
  Promise promise() {
    promised++;
    if (promise == null) {
      promise = new Promise(this);
    }
    return promise;
  }

  /** Takes the item at a place, and lets that of the first waiting sender in. */
  T take(int place) {
    senders().prepareToWake(false, null);
    Object item = removeAt(queue(), place);
    if (returned != null && place < returned.size()) {
      removeAt(returned, place);
    }
    if (senders().size() > 0 && queue().size() < capacity) {
      T offered = takeOffer();
      senders().wakeFirst(null);
      add(offered);
    }
    return unmask(item);
  }

  /** Takes the oldest item in such a way that it can be put back. */
  TakenItem<T> takeOnApproval() {
    long rank = returned == null || returned.isEmpty() ? nextRank++ : returned.element().rank;
    return new TakenItem<>(this, take(0), rank);
  }

  /** Puts an item back at the head, but behind any returned one that left before it. */
  void putBack(TakenItem<T> taken) {
    if (returned == null) {
      returned = new ArrayDeque<>();
    }
    ArrayDeque<TakenItem<T>> head = new ArrayDeque<>();
    while (!returned.isEmpty() && returned.element().rank < taken.rank) {
      head.push(returned.remove());
      queue().remove();
    }
    head.push(taken);
    for (TakenItem<T> each : head) {
      returned.push(each);
      queue().push(each.item == null ? Null.ITEM : each.item);
    }
    promiseItem();
  }

  private static <E> E removeAt(ArrayDeque<E> queue, int place) {
    if (place == 0) {
      return queue.remove();
    }
    Iterator<E> elements = queue.iterator();
    for (int i = 0; i < place; i++) {
      elements.next();
    }
    E element = elements.next();
    elements.remove();
    return element;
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
    queue().forEach(item -> all.add(unmask(item)));
    return all;
  }

  void setItems(List<T> all) {
    queue().clear();
    all.forEach(this::store);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only items of type T were added.
  private T unmask(Object item) {
    return item == Null.ITEM ? null : (T) item;
  }

  /** After a restore, wakes for the next update those who have no more reason to wait. */
  void settle() {
    while (senders().size() > 0 && (closed || queue().size() < capacity)) {
      if (!closed) {
        store(takeOffer());
      }
      senders().wakeFirstInNextUpdate(null);
    }
    while (receivers().size() > 0 && (closed || queue().size() > promised)) {
      receivers().wakeFirstInNextUpdate(queue().size() > promised ? promise() : null);
    }
    noteReceivers();
  }

  private void store(T item) {
    queue().add(item == null ? Null.ITEM : item);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only this channel's senders are in its queue.
  private T takeOffer() {
    return (T) senders().takeOffer();
  }

  ArrayDeque<Object> queue() {
    ArrayDeque<Object> known = queue;
    return known != null ? known : findQueue();
  }

  private ArrayDeque<Object> findQueue() {
    if (!(items.peek() instanceof StoredChannel stored)) {
      queue = items;
      return items;
    }
    Channel<?> standIn = stored.handOverTo(this);
    queue = standIn.queue();
    cause = standIn.cause;
    Listeners.Entry<?> heard = standIn.subscription;
    if (heard != null) {
      standIn.stopListening();
      listenTo(heard.signal, heard.rank);
    }
    return queue;
  }

  /** Makes a stand-in, which takes the items of a channel that has been read and not used yet. */
  static Channel<?> standIn(ArrayDeque<Object> queue, @Nullable Throwable cause) {
    Channel<?> standIn = new Channel<>();
    standIn.queue = queue;
    standIn.cause = cause;
    return standIn;
  }

  /** Has a serialiser store more than its items. */
  private void storeMore() {
    if (queue() == items) {
      items = new ArrayDeque<>(List.of(new StoredChannel(this)));
    }
  }

  void setCause(@Nullable Throwable reason) {
    if (reason != null) {
      storeMore();
    }
    cause = reason;
  }

  @SuppressWarnings("unchecked") // It is the signal that this channel was made for.
  void listenTo(Signal<?> signal, long rank) {
    storeMore();
    subscription = ((Signal<T>) signal).listeners().add((Signal<T>) signal, this, rank);
  }

  void stopListening() {
    queue(); // Until then, a channel that has been read listens through a stand-in.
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
