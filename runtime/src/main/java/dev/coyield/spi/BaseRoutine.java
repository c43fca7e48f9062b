package dev.coyield.spi;

import dev.coyield.Awaitable;
import dev.coyield.Co;
import dev.coyield.Routine;
import dev.coyield.engine.Clock;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Frame;
import dev.coyield.engine.Frames;
import dev.coyield.engine.Requests;
import dev.coyield.engine.States;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * What the body of any routine calls in order to suspend and to end. It is the superclass of {@link
 * Routine} only so that these methods stay out of that class.
 *
 * @param <T> the type of the result
 */
public abstract class BaseRoutine<T extends @Nullable Object> extends Frame {
  /** Creates a routine that has not run yet. */
  protected BaseRoutine() {}

  /** Suspends at {@code point} until the next frame. */
  protected int suspend(int point) {
    return point; // A routine that requests nothing waits one frame.
  }

  /** Suspends at {@code point} as {@link Co#yield(Object)} does. */
  protected int suspend(int point, @Nullable Object yielded) {
    if (yielded != null) {
      Requests.yielded(Frames.fiberOf(this), yielded);
    }
    return point;
  }

  /** Suspends at {@code point} as {@link dev.coyield.Wait#seconds} does. */
  protected int sleep(int point, double seconds) {
    Requests.timer(Frames.fiberOf(this), States.GAME_TIME, (double) Clock.waitNanos(seconds));
    return point;
  }

  /** Suspends at {@code point} as {@link dev.coyield.Wait#frames} does. */
  protected int skipFrames(int point, int frames) {
    Requests.frames(Frames.fiberOf(this), frames);
    return point;
  }

  /** Suspends at {@code point} until the awaitable has an outcome. */
  protected int await(int point, Awaitable<?> awaitable) {
    return suspend(point, Objects.requireNonNull(awaitable, "Co.await was given null."));
  }

  /** Suspends at {@code point} until the future has an outcome. */
  protected int await(int point, CompletionStage<?> future) {
    return suspend(point, Objects.requireNonNull(future, "Co.await was given null."));
  }

  /**
   * Awaits a returned routine, where null gives a null result at once. Outside any {@code try} this
   * routine has nothing left to do, so the other takes its place.
   */
  @SuppressWarnings("NullAway") // A result may be null.
  protected int handOver(int point, @Nullable Routine<? extends T> other) {
    Frame next = other == null ? Co.result(null) : other;
    if (isInTry(point)) {
      return suspend(point, next);
    }
    Requests.handOver(Frames.fiberOf(this), next);
    return point;
  }

  /** Takes the result of the last await. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // Typed by caller.
  protected <V extends @Nullable Object> V awaited() {
    Fiber fiber = Frames.fiberOf(this);
    Object result = Requests.outcomeOf(fiber);
    Requests.setOutcome(fiber, null);
    return (V) result;
  }

  /** Throws the pending failure, or tells whether this resume is the stop. */
  protected boolean stoppedOrThrow() throws Throwable {
    Fiber fiber = Frames.fiberOf(this);
    if (!(Requests.outcomeOf(fiber) instanceof Failure failure)) {
      return false;
    }
    Requests.setOutcome(fiber, null);
    if (failure.thrown() != null) {
      throw failure.thrown();
    }
    return true;
  }

  /** Ends the routine with a result. */
  protected int finish(T result) {
    Requests.setOutcome(Frames.fiberOf(this), result);
    return 0;
  }

  /** Ends the routine with a null result. */
  protected int done() {
    Requests.setOutcome(Frames.fiberOf(this), null);
    return 0;
  }
}
