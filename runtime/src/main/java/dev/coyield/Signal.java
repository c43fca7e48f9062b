package dev.coyield;

import dev.coyield.engine.RunLoop;
import dev.coyield.engine.WaitQueue;
import dev.coyield.engine.WaitSource;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An event that routines wait for, with {@code Co.await(signal)}. It is never polled, and it
 * remembers nothing: to miss no value while busy, {@link #listen} to it.
 *
 * @param <T> the type of the value that it carries
 */
public final class Signal<T extends @Nullable Object> extends WaitSource
    implements Awaitable<T>, Serializable {
  private static final long serialVersionUID = 1;

  private transient @Nullable WaitQueue waiters;
  private transient @Nullable Listeners<T> listeners;

  /** Creates a signal, which routines of any scheduler on one thread may wait for. */
  public Signal() {}

  /**
   * Resumes all who are waiting now, in order, with the value, and adds it to each channel that
   * listens. Called from a routine, they resume after that routine has suspended; otherwise before
   * this returns.
   *
   * @throws IllegalStateException if a waiter's scheduler belongs to another thread
   */
  public void fire(T value) {
    RunLoop loop = waiters().prepareToWake(true, null);
    if (listeners != null) {
      loop = listeners.prepareToWake(loop);
    }
    // Nobody runs before the loop is left, so one that waits again is not woken again.
    RunLoop outer = loop == null ? null : loop.enter();
    try {
      waiters().wakeAll(value);
      if (listeners != null) {
        listeners.deliver(value);
      }
    } finally {
      if (loop != null) {
        loop.leave(outer);
      }
    }
  }

  /** Returns a channel that receives every later {@link #fire}, in order, until it is closed. */
  public Channel<T> listen() {
    Channel<T> channel = new Channel<>();
    channel.listenTo(this, listeners().nextRank);
    return channel;
  }

  /**
   * For the engine.
   *
   * @hidden
   */
  @Override
  @SuppressWarnings("InvalidBlockTag")
  protected WaitQueue waiters() {
    if (waiters == null) {
      waiters = new WaitQueue(this);
    }
    return waiters;
  }

  Listeners<T> listeners() {
    if (listeners == null) {
      listeners = new Listeners<>();
    }
    return listeners;
  }
}
