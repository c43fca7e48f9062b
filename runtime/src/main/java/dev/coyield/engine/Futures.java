package dev.coyield.engine;

import dev.coyield.spi.machine.Traces;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Waiting for futures. A callback cannot be taken off a future, so each future gets only one from a
 * scheduler, however often it is waited for.
 */
public final class Futures {
  /** An exception may be its own cause's cause, so unwrapping has to stop somewhere. */
  private static final int MAX_WRAPPERS = 100;

  private final Inbox inbox;
  private final Map<Object, Relay> relays = new WeakHashMap<>();

  Futures(Inbox inbox) {
    this.inbox = inbox;
  }

  /** Suspends the fiber, or gives it the outcome at once if the future is complete. */
  @SuppressWarnings("FutureReturnValueIgnored") // The relay has the outcome.
  public void await(Fiber fiber, CompletionStage<?> future) {
    Relay known = relays.get(future);
    if (known != null && known.future.get() == future && !isDone(future)) {
      synchronized (known) {
        if (!known.completed) {
          known.add(fiber, inbox);
          return;
        }
      }
    }
    Relay relay = new Relay(future);
    future.handle(relay::complete);
    synchronized (relay) {
      if (relay.completed) {
        fiber.outcome = relay.outcomeFor(fiber);
        return;
      }
      relay.add(fiber, inbox);
    }
    relays.put(future, relay);
  }

  /** A future is done before its callbacks have run. Other kinds of stage may refuse to say. */
  private static boolean isDone(CompletionStage<?> future) {
    return future.getClass() == CompletableFuture.class && ((CompletableFuture<?>) future).isDone();
  }

  /** Carries the outcome of a future from any thread, through the inbox, to the waiting fibers. */
  private static final class Relay extends WaitQueue {
    final WeakReference<Object> future;
    boolean completed;

    /** Null while nobody waits, so that the future does not keep the scheduler alive. */
    private @Nullable Inbox inbox;

    private boolean abandoned;
    private @Nullable Object outcome;
    private Inbox.@Nullable Task delivery;

    Relay(Object future) {
      super(null);
      this.future = new WeakReference<>(future);
    }

    void add(Fiber fiber, Inbox target) {
      inbox = target;
      abandoned = false;
      Requests.queue(fiber, this);
    }

    @Nullable Void complete(@Nullable Object result, @Nullable Throwable thrown) {
      Object value = thrown == null ? result : new Failure(unwrap(thrown));
      synchronized (this) {
        completed = true;
        outcome = abandoned ? null : value;
        if (inbox != null) {
          delivery = inbox.addTask(this::deliver);
        }
      }
      return null;
    }

    private synchronized void deliver() {
      for (Fiber waiter = first(); waiter != null; waiter = first()) {
        wakeFirst(outcomeFor(waiter));
      }
      waiterLeft();
    }

    @Override
    synchronized void waiterLeft() {
      if (isAlone()) {
        if (inbox != null && delivery != null) {
          inbox.remove(delivery);
        }
        inbox = null;
        outcome = null;
        abandoned = true;
      }
    }

    @Nullable Object outcomeFor(Fiber fiber) {
      Throwable thrown = Failure.thrownIn(outcome);
      if (thrown != null) {
        Traces.awaited(thrown, Routines.chain(fiber));
      }
      return outcome;
    }
  }

  private static Throwable unwrap(Throwable thrown) {
    Throwable inner = thrown;
    try {
      for (int i = 0; i < MAX_WRAPPERS && inner instanceof CompletionException; i++) {
        Throwable cause = inner.getCause();
        inner = cause == null ? inner : cause;
      }
    } catch (Throwable broken) {
      // An exception whose getCause throws is passed on as it is.
    }
    return inner;
  }
}
