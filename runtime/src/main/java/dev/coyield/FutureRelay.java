package dev.coyield;

import dev.coyield.spi.Traces;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Carries the outcome of a future from any thread, through the inbox, to the waiting fiber. */
final class FutureRelay extends Node {
  /** Null until the fiber has suspended, and again once it has stopped waiting. */
  private @Nullable Fiber waiter;

  private boolean completed;
  private @Nullable Object outcome;

  private FutureRelay() {}

  /** Suspends the fiber, or gives it the outcome at once if the future is complete. */
  @SuppressWarnings("FutureReturnValueIgnored") // The relay has the outcome.
  static void await(CompletionStage<?> future, Fiber fiber) {
    FutureRelay relay = new FutureRelay();
    future.handle(relay::complete);
    synchronized (relay) {
      if (relay.completed) {
        fiber.value = relay.outcomeFor(fiber);
      } else {
        relay.waiter = fiber;
        fiber.request(Fiber.EVENT, relay);
      }
    }
  }

  private synchronized @Nullable Void complete(
      @Nullable Object result, @Nullable Throwable thrown) {
    Throwable failure = thrown;
    while (failure instanceof CompletionException && failure.getCause() != null) {
      failure = failure.getCause();
    }
    completed = true;
    outcome = failure == null ? result : new Abrupt(failure);
    if (waiter != null) {
      waiter.driver().inbox.addRelay(this);
    }
    return null;
  }

  /** Wakes the fiber, on its scheduler's thread. */
  synchronized void deliver() {
    Fiber fiber = waiter;
    if (fiber != null) {
      waiter = null;
      fiber.driver().wake(fiber, outcomeFor(fiber));
    }
  }

  /** Lets go of the fiber, since a future cannot be made to let go of this relay. */
  synchronized void abandon() {
    if (waiter != null) {
      waiter.driver().inbox.remove(this);
      waiter = null;
    }
  }

  private @Nullable Object outcomeFor(Fiber fiber) {
    Throwable failure = Abrupt.failureOf(outcome);
    if (failure != null) {
      Traces.awaited(failure, fiber.chain());
    }
    return outcome;
  }
}
