package dev.coyield;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Claim;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Requests;
import dev.coyield.spi.machine.Machines;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A routine that awaits one thing and ends as that does. */
final class AwaitingRoutine<T extends @Nullable Object> extends BuiltIn<T> {

  private final Kind kind;
  private @Nullable Object awaitable;

  AwaitingRoutine(Object awaitable) {
    this(awaitable instanceof CompletionStage ? Kind.FROM : Kind.AWAIT, awaitable);
  }

  AwaitingRoutine(Kind kind, @Nullable Object awaitable) {
    this.kind = kind;
    this.awaitable = awaitable;
  }

  @Override
  protected int resume(int at) {
    Fiber fiber = fiber();
    Object wanted = awaitable;
    if (Requests.outcomeOf(fiber) == Failure.STOP && wanted instanceof CompletionStage<?> future) {
      return abandon(future, at != 0);
    } else if (at != 0 || Requests.outcomeOf(fiber) == Failure.STOP) {
      return 0; // It ends with the outcome that it has been given.
    }
    if (kind != Kind.CANCELLING) {
      awaitable = null; // From here on the fiber knows what it waits for.
    }
    return suspend(1, wanted);
  }

  /**
   * One that was never entered waits for an instant, so that it leaves as any other waiter does.
   */
  private int abandon(CompletionStage<?> future, boolean hasWaited) {
    Fiber fiber = fiber();
    if (!hasWaited) {
      Jobs.scopeOf(fiber).loop.futures.await(fiber, future);
      Requests.cancel(fiber);
      Claim.drop(fiber, Requests.takeOutcome(fiber));
    }
    if (kind == Kind.CANCELLING) {
      future.toCompletableFuture().cancel(true); // The JDK's HttpClient aborts only on true.
    }
    return finish(Failure.STOP);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A failure of the future has had no waiter.
  public void discard(BaseJob job) {
    if (kind == Kind.CANCELLING && awaitable instanceof CompletionStage<?> future) {
      future.toCompletableFuture().cancel(true);
    } else if (kind == Kind.CLOSING && awaitable instanceof CompletionStage<?> future) {
      future.thenAccept(
          value -> {
            try {
              Machines.closeResource((AutoCloseable) value, null);
            } catch (Throwable thrown) {
              Jobs.scopeOf(job).loop.reporter.reportFromAnyThread(job, thrown);
            }
          });
    }
  }

  @Override
  protected boolean relays() {
    return true;
  }

  @Override
  protected boolean opensResource(int point) {
    return kind == Kind.CLOSING;
  }

  @Override
  public boolean forwardsResult() {
    return kind != Kind.CLOSING;
  }

  @Override
  protected void release() {
    awaitable = null;
  }

  @Override
  Kind kind() {
    return kind;
  }

  @Override
  public boolean holdsFuture() {
    return awaitable instanceof CompletionStage;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {awaitable};
  }

  @Override
  void setValues(@Nullable Object[] values) {
    awaitable = (Awaitable<?>) values[0];
  }
}
