package dev.coyield;

import dev.coyield.spi.Origin;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A routine that awaits one thing and ends as that does. */
final class AwaitingRoutine<T extends @Nullable Object> extends BuiltIn<T> {
  private static final Origin FROM = originOf(Routine.class, "from");
  private static final Origin AWAIT = originOf(Co.class, "await");

  private final Origin origin;
  private @Nullable Object awaitable;

  AwaitingRoutine(Object awaitable) {
    this.awaitable = awaitable;
    this.origin = awaitable instanceof CompletionStage ? FROM : AWAIT;
  }

  @Override
  protected int resume(int at) {
    return at == 0 ? suspend(1, awaitable) : finish(awaited());
  }

  @Override
  protected void release() {
    awaitable = null;
  }

  @Override
  protected Origin origin() {
    return origin;
  }
}
