package dev.coyield.examples.lobby;

import java.nio.channels.CompletionHandler;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Turns an asynchronous channel's callback into a future, which a routine can await. */
final class Completion<T> extends CompletableFuture<T>
    implements CompletionHandler<T, @Nullable Void> {
  @Override
  public void completed(T result, @Nullable Void unused) {
    complete(result);
  }

  @Override
  public void failed(Throwable failure, @Nullable Void unused) {
    completeExceptionally(failure);
  }
}
