package dev.coyield.spi;

import dev.coyield.Awaitable;
import dev.coyield.Routine;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of a generated routine. It makes the methods of {@link BaseRoutine} public, since
 * a compiled step calls them from the user's class.
 *
 * @param <T> the type of the result
 */
public abstract class RoutineMachine<T extends @Nullable Object> extends Routine<T> {
  /** Hides {@link Routine.Winner}, which a machine would inherit in place of a user's class. */
  @SuppressWarnings({"unused", "UnusedNestedClass"})
  private interface Winner {}

  /** Creates a routine that has not run yet. */
  protected RoutineMachine() {}

  @Override
  public final int suspend(int point) {
    return super.suspend(point);
  }

  @Override
  public final int suspend(int point, @Nullable Object yielded) {
    return super.suspend(point, yielded);
  }

  @Override
  public final int sleep(int point, double seconds) {
    return super.sleep(point, seconds);
  }

  @Override
  public final int skipFrames(int point, int frames) {
    return super.skipFrames(point, frames);
  }

  @Override
  public final int await(int point, Awaitable<?> awaitable) {
    return super.await(point, awaitable);
  }

  @Override
  public final int await(int point, CompletionStage<?> future) {
    return super.await(point, future);
  }

  @Override
  public final int handOver(int point, @Nullable Routine<? extends T> other) {
    return super.handOver(point, other);
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public final <V extends @Nullable Object> V awaited() {
    return super.awaited();
  }

  @Override
  public final boolean stoppedOrThrow() throws Throwable {
    return super.stoppedOrThrow();
  }

  @Override
  public final int finish(T result) {
    return super.finish(result);
  }

  @Override
  public final int done() {
    return super.done();
  }

  /** As {@link Machine#closeResource}, for a step that runs in the user's class. */
  public static void closeResource(@Nullable AutoCloseable resource, @Nullable Throwable failure) {
    Machine.closeResource(resource, failure);
  }
}
