package dev.coyield.spi;

import dev.coyield.Awaitable;
import dev.coyield.Co;
import dev.coyield.Routine;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.Closing;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.Unwinding;
import dev.coyield.spi.generator.Cursor;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.RuntimeCode;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of a generated routine. What its body calls in order to suspend and to end is
 * public, since the linker moves that body into the user's class.
 *
 * @param <T> the type of the result
 */
public abstract class RoutineMachine<T extends @Nullable Object> extends Routine<T> {
  /** Hides {@link Routine.Winner}, which a machine would inherit in place of a user's class. */
  @SuppressWarnings({"unused", "UnusedNestedClass"})
  private interface Winner {}

  static {
    RuntimeCode.hidePackageOf(RoutineMachine.class);
  }

  /** Creates a routine that has not run yet. */
  protected RoutineMachine() {}

  /** Suspends at {@code point} until the next frame. */
  public final int suspend(int point) {
    return point; // A routine that requests nothing waits one frame.
  }

  /** Suspends at {@code point} as {@link Co#yield(Object)} does. */
  public final int suspend(int point, @Nullable Object yielded) {
    Requests.yielded(Routines.fiberOf(this), yielded);
    return point;
  }

  /** Suspends at {@code point} as {@link dev.coyield.Wait#seconds} does. */
  public final int sleep(int point, double seconds) {
    Requests.sleep(Routines.fiberOf(this), seconds);
    return point;
  }

  /** Suspends at {@code point} as {@link dev.coyield.Wait#frames} does. */
  public final int skipFrames(int point, int frames) {
    Requests.frames(Routines.fiberOf(this), frames);
    return point;
  }

  /** Suspends at {@code point} until the awaitable has an outcome. */
  public final int await(int point, Awaitable<?> awaitable) {
    return suspend(point, Objects.requireNonNull(awaitable, "Co.await was given null."));
  }

  /** Suspends at {@code point} until the future has an outcome. */
  public final int await(int point, CompletionStage<?> future) {
    return suspend(point, Objects.requireNonNull(future, "Co.await was given null."));
  }

  /** Suspends at {@code point} until a loop's source has answered. */
  public final int await(int point, Cursor<?> cursor) {
    Cursor.await(Routines.fiberOf(this), cursor);
    return point;
  }

  /**
   * Awaits a returned routine, where null gives a null result at once. Outside any {@code try} this
   * routine has nothing left to do, so the other takes its place.
   */
  @SuppressWarnings("NullAway") // A result may be null.
  public final int handOver(int point, @Nullable Routine<? extends T> other) {
    BaseRoutine next = other == null ? Co.result(null) : other;
    if (isInTry(point)) {
      return suspend(point, next);
    }
    Requests.handOver(Routines.fiberOf(this), next);
    return point;
  }

  /** Takes the result of the last await. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // Typed by caller.
  public final <V extends @Nullable Object> V awaited() {
    return (V) Requests.takeOutcome(Routines.fiberOf(this));
  }

  /** Throws the pending failure, or tells whether this resume is the stop. */
  public final boolean stoppedOrThrow() throws Throwable {
    Fiber fiber = Routines.fiberOf(this);
    if (!(Requests.outcomeOf(fiber) instanceof Failure failure)) {
      return false;
    }
    Requests.setOutcome(fiber, null);
    if (failure.thrown() != null) {
      throw failure.thrown();
    }
    return true;
  }

  /** At the end of an outermost {@code finally}, tells whether a stop has waited for it. */
  public final boolean stopHasCome() {
    return Unwinding.endsDeferral(Routines.fiberOf(this));
  }

  /** Reports the exception, if any, that was on its way out when a stop took effect. */
  public final void abandon(@Nullable Throwable pending) {
    if (pending != null) {
      Unwinding.abandon(Routines.fiberOf(this), pending);
    }
  }

  /** Closes the result that was on its way out when a stop took effect, if it is a resource. */
  public final void abandonResult(@Nullable Object pending) {
    if (pending instanceof AutoCloseable resource) {
      Closing.abandon(Routines.fiberOf(this), resource);
    }
  }

  /** Ends the routine with a result. */
  public final int finish(T result) {
    Requests.setOutcome(Routines.fiberOf(this), result);
    return 0;
  }

  /** Ends the routine with a null result. */
  public final int done() {
    Requests.setOutcome(Routines.fiberOf(this), null);
    return 0;
  }

  /** Closes a resource as try-with-resources does. */
  public static void closeResource(@Nullable AutoCloseable resource, @Nullable Throwable failure) {
    Machines.closeResource(resource, failure);
  }
}
