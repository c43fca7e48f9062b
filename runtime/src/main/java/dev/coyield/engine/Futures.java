package dev.coyield.engine;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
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

  private final RunLoop loop;
  private final Map<Object, Relay> relays = new WeakHashMap<>();

  Futures(RunLoop loop) {
    this.loop = loop;
  }

  /** Suspends the fiber, or gives it the outcome at once if the future is complete. */
  @SuppressWarnings("FutureReturnValueIgnored") // The relay has the outcome.
  public void await(Fiber fiber, CompletionStage<?> future) {
    Relay known = relayOf(future);
    if (known != null && !isDone(future) && known.parkUnlessComplete(fiber)) {
      return;
    }
    Relay relay = new Relay(future, known == null ? new Share() : known.share);
    relay.share.join();
    try {
      future.handle(relay::complete);
    } catch (Throwable refusal) {
      relay.share.withdraw();
      throw refusal;
    }
    boolean waits = relay.parkFirstUnlessComplete(fiber);
    if (waits || fiber.outcome instanceof Claim) {
      remember(future, relay);
    }
  }

  private @Nullable Relay relayOf(CompletionStage<?> future) {
    if (future instanceof JobFutures.Entry<?> entry) {
      entry.holdAgain();
      Relay own = entry.relay;
      if (own != null && entry.waitedIn == this) {
        return own;
      }
    }
    Relay known = relays.get(future);
    return known != null && known.future.get() == future ? known : null;
  }

  private void remember(CompletionStage<?> future, Relay relay) {
    if (future instanceof JobFutures.Entry<?> entry && entry.waitedIn == this) {
      entry.relay = relay;
    } else {
      relays.put(future, relay);
    }
  }

  /**
   * Wakes those of a fork's parts, at any depth, whose futures have completed. Tells if any has.
   */
  public boolean wakeArrived(Fiber fork) {
    boolean any = false;
    if (!loop.isSkipping()) {
      for (Fiber fiber : Routines.withParts(fork)) {
        if (fiber.state == States.READY && !fiber.isAlone()) { // A flood has set it aside.
          fiber.unlink();
          loop.wake(fiber);
          any = true;
        }
        any |= fiber.waitingFor instanceof Relay relay && relay.wakeIfComplete(fiber);
      }
    }
    return any;
  }

  /** A future is done before its callbacks have run. Other kinds of stage may refuse to say. */
  private static boolean isDone(CompletionStage<?> future) {
    return (future.getClass() == CompletableFuture.class || future instanceof JobFutures.Entry)
        && ((CompletableFuture<?>) future).isDone();
  }

  /**
   * Carries the outcome of a future from any thread, through the inbox, to the waiting fibers. It
   * is not final, since TeaVM would then link it into every program with a timeout.
   */
  static class Relay extends WaitQueue {
    final WeakReference<Object> future;

    /** Each waiter is one of its holders, from when it begins to wait. */
    final Share share;

    private boolean completed;
    private boolean abandoned;
    private @Nullable Object result;
    private @Nullable Throwable thrown;

    /** Null while nobody waits, so that the future does not keep the scheduler alive. */
    private @Nullable Inbox inbox;

    private Inbox.@Nullable Task delivery;

    /** A job that has left, and wants a value that comes too late to be closed. */
    private @Nullable BaseJob closesFor;

    Relay(Object future, Share share) {
      super(null);
      this.future = new WeakReference<>(future);
      this.share = share;
    }

    synchronized boolean hasNoWaiter() {
      return abandoned;
    }

    synchronized boolean owesAClose() {
      return closesFor != null;
    }

    synchronized boolean parkUnlessComplete(Fiber fiber) {
      if (completed) {
        return false;
      }
      share.join();
      return parkFirstUnlessComplete(fiber);
    }

    /** The fiber has joined the share already. */
    synchronized boolean parkFirstUnlessComplete(Fiber fiber) {
      if (completed) {
        fiber.outcome = outcomeFor(fiber);
        forgetIfEmpty();
        return false;
      }
      inbox = fiber.loop().inbox;
      abandoned = false;
      park(fiber);
      return true;
    }

    @Nullable Void complete(@Nullable Object value, @Nullable Throwable failure) {
      Throwable cause = failure == null ? null : unwrap(failure);
      BaseJob closer;
      synchronized (this) {
        if (completed) {
          return null;
        }
        completed = true;
        closer = closesFor;
        closesFor = null;
        if (!abandoned) {
          result = value;
          thrown = cause;
        }
        if (inbox != null) {
          delivery = inbox.addTask(this::deliver);
        }
      }
      if (closer != null && value instanceof AutoCloseable late && share.resolveIfOrphaned()) {
        try {
          late.close();
        } catch (Throwable closing) {
          closer.loop().reporter.reportFromAnyThread(closer, closing);
        }
      }
      return null;
    }

    private synchronized void deliver() {
      for (Fiber waiter = first(); waiter != null; waiter = first()) {
        wakeIfComplete(waiter);
      }
    }

    /** A future that is done may still be running another of its callbacks. */
    @SuppressWarnings("FutureReturnValueIgnored") // This relay has the outcome.
    private void catchUp() {
      if (!completed && future.get() instanceof CompletionStage<?> stage && isDone(stage)) {
        stage.handle(this::complete);
      }
    }

    synchronized boolean wakeIfComplete(Fiber waiter) {
      catchUp();
      if (completed) {
        wake(waiter, outcomeFor(waiter));
        forgetIfEmpty();
      }
      return completed;
    }

    @Override
    synchronized void waiterLeft(Fiber waiter) {
      catchUp();
      if (completed) {
        waiter.outcome = outcomeFor(waiter);
      } else {
        if (Closing.isWantedBy(waiter)) {
          share.owe();
          closesFor = waiter.job();
        }
        share.withdraw();
      }
      forgetIfEmpty();
    }

    private void forgetIfEmpty() {
      if (isAlone()) {
        if (inbox != null && delivery != null) {
          inbox.remove(delivery);
        }
        inbox = null;
        result = null;
        thrown = null;
        abandoned = true;
      }
    }

    private @Nullable Object outcomeFor(Fiber waiter) {
      Claim claim;
      if (thrown != null) {
        Failure failure =
            thrown instanceof CancellationException
                ? Failure.harmless(thrown)
                : new Failure(thrown);
        failure.isOfFuture = true;
        claim = failure;
      } else if (result instanceof AutoCloseable resource) {
        claim = new Closing(resource);
      } else {
        return result;
      }
      if (thrown != null || Closing.isWantedBy(waiter)) {
        share.owe();
      }
      claim.share = share;
      return claim;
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
