package dev.coyield;

import dev.coyield.engine.Claim;
import dev.coyield.engine.Closing;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Resource;
import dev.coyield.engine.Resources;
import dev.coyield.engine.RunLoop;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.WaitQueue;
import dev.coyield.engine.WaitSource;
import java.io.Serializable;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * So many of something, for which routines queue: tellers, connections, or with one permit a lock
 * that works across suspensions. It is not re-entrant.
 *
 * <pre>{@code
 * try (Permits.Permit teller = Co.await(tellers.acquire())) {
 *   Co.yield(Wait.seconds(serviceTime));
 * }
 * }</pre>
 *
 * <p>Like a {@link Channel}, it is not thread-safe.
 */
public final class Permits extends WaitSource implements Serializable {
  private static final long serialVersionUID = 1;

  /** One permit, which its holder has until it is closed. */
  public static final class Permit extends Resource implements AutoCloseable, Serializable {
    private static final long serialVersionUID = 1;

    /** Null in one that has been deserialised and not restored, which counts as closed. */
    transient @Nullable Permits source;

    Permit() {}

    /**
     * Gives it back. The next holder resumes as a channel's receiver does. Closing again does
     * nothing.
     *
     * @throws IllegalStateException if that holder's scheduler belongs to another thread. The
     *     permit is then still held.
     */
    @Override
    public void close() {
      WaitQueue next = source == null || !Resources.isOpen(this) ? null : source.firstQueue();
      RunLoop loop = next == null ? null : next.prepareToWake(false, null);
      RunLoop outer = loop == null ? null : loop.enter();
      try {
        Resources.close(this, false);
      } finally {
        if (loop != null) {
          loop.leave(outer);
        }
      }
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings("InvalidBlockTag")
    protected void begin() {
      Objects.requireNonNull(source).taken++;
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings("InvalidBlockTag")
    protected void end(boolean inRestore) {
      Permits permits = Objects.requireNonNull(source);
      permits.taken--;
      if (!inRestore) {
        permits.serve(false);
      }
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings("InvalidBlockTag")
    protected Stateful contents() {
      return new PermitContents(this);
    }
  }

  final int count;

  /** A restore can make this more than the count for a while. */
  private transient int taken;

  private transient int waiting;

  /** The waiters by priority. Only the queue of the usual priority is kept while it is empty. */
  private transient @Nullable TreeMap<Integer, WaitQueue> queues;

  /**
   * Creates so many permits, all of them free.
   *
   * @throws IllegalArgumentException if the count is less than 1
   */
  public Permits(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("The count must be at least 1, but it is " + count + ".");
    }
    this.count = count;
  }

  /** For deserialisers. */
  @SuppressWarnings("UnusedMethod")
  private Permits() {
    count = 0;
  }

  /** As {@link #acquire(int)}, with priority 0. */
  public Awaitable<Permit> acquire() {
    return acquire(0);
  }

  /**
   * Returns something to await for a permit, which comes at once if one is free. Lower numbers go
   * first, and equal ones in the order of asking. A permit that reaches no routine goes back.
   */
  public Awaitable<Permit> acquire(int priority) {
    return new AcquireRoutine(this, priority);
  }

  /** Returns how many are free. One that is kept for a woken or paused waiter is not. */
  public int available() {
    return Math.max(0, count - taken);
  }

  /** Returns how many routines wait for one. */
  public int waiting() {
    return waiting;
  }

  /**
   * For the engine.
   *
   * @hidden
   */
  @Override
  @SuppressWarnings("InvalidBlockTag")
  protected @Nullable Stateful contents() {
    return count > 0 ? new PermitsContents(this) : null;
  }

  Claim grantTo(Fiber holder) {
    Permit permit = new Permit();
    permit.source = this;
    Resources.open(permit, holder);
    return new Closing(permit);
  }

  /** Hands the free permits to the waiters whose turn it is. */
  void serve(boolean inNextUpdate) {
    for (WaitQueue queue = firstQueue(); queue != null && taken < count; queue = firstQueue()) {
      Claim permit = grantTo(Objects.requireNonNull(queue.first()));
      if (inNextUpdate) {
        queue.wakeFirstInNextUpdate(permit);
      } else {
        queue.wakeFirst(permit);
      }
    }
  }

  WaitQueue queueOf(int priority) {
    if (queues == null) {
      queues = new TreeMap<>();
    }
    TreeMap<Integer, WaitQueue> all = queues;
    return all.computeIfAbsent(
        priority,
        key ->
            new WaitQueue(this) {
              @Override
              protected void sizeChanged(int change) {
                waiting += change;
                if (size() == 0 && priority != 0) {
                  all.remove(priority);
                }
              }
            });
  }

  private @Nullable WaitQueue firstQueue() {
    if (queues != null && waiting > 0) {
      for (WaitQueue queue : queues.values()) {
        if (queue.size() > 0) {
          return queue;
        }
      }
    }
    return null;
  }
}
