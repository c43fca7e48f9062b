package dev.coyield;

import dev.coyield.engine.Requests;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A routine that awaits one thing and ends as that does. */
final class AwaitingRoutine<T extends @Nullable Object> extends BuiltIn<T> {

  private final Kind kind;
  private @Nullable Object awaitable;

  AwaitingRoutine(Object awaitable) {
    this(awaitable instanceof CompletionStage ? Kind.FROM : Kind.AWAIT);
    this.awaitable = awaitable;
  }

  AwaitingRoutine(Kind kind) {
    this.kind = kind;
  }

  @Override
  protected int resume(int at) {
    if (at != 0) {
      return finish(Requests.outcomeOf(fiber()));
    }
    Object wanted = awaitable;
    awaitable = null; // From here on the fiber knows what it waits for.
    return suspend(1, wanted);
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
