package dev.coyield;

import dev.coyield.spi.Machine;
import dev.coyield.spi.Origin;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A coroutine that a {@link Scheduler} steps. Get one by calling a {@link Coroutine} method or a
 * factory here, and then either {@linkplain Scope#start(Routine) start} it or wait for it in
 * another routine. It does nothing until then, and it runs once.
 *
 * <p>The protected members are for generated code. Do not extend this class by hand.
 *
 * @param <T> the type of the result
 */
public abstract non-sealed class Routine<T extends @Nullable Object> extends Machine
    implements Awaitable<T> {
  /** What runs this routine, from when it is entered until it finishes. */
  @Nullable Fiber fiber;

  /** The routine that waits for this one on the same fiber. */
  @Nullable Routine<?> caller;

  /** How deep it is nested, from 1. It is 0 only in a routine that has never been entered. */
  int depth;

  /** For generated code. */
  protected Routine() {}

  /**
   * Runs a hand-written iterator as a routine, which yields each element in turn. A {@link
   * Generator} is closed when the routine ends in any way.
   */
  public static Routine<Void> of(Iterator<?> steps) {
    return new IteratorRoutine(Objects.requireNonNull(steps, "steps"));
  }

  /** Waits for a future. Stopping the routine abandons the future and does not cancel it. */
  public static <T extends @Nullable Object> Routine<T> from(CompletionStage<? extends T> future) {
    return new AwaitingRoutine<>(Objects.requireNonNull(future, "future"));
  }

  /**
   * Calls the target's method of this name, which may be private, and returns its routine. If the
   * target is a {@link Class}, its static methods are searched.
   *
   * @throws IllegalArgumentException if no such method returns a routine and takes these arguments;
   *     the message lists those that there are
   */
  public static Routine<?> byName(Object target, String method, @Nullable Object... args) {
    return MethodLookup.call(target, method, args);
  }

  /** As {@link #all(Collection)}. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <T extends @Nullable Object> Routine<List<T>> all(Awaitable<? extends T>... parts) {
    return all(Arrays.asList(parts));
  }

  /**
   * Runs the parts side by side, and gives their results in the order of the arguments. The first
   * failure stops the rest and is thrown. A {@link Job} among the parts is never stopped.
   */
  public static <T extends @Nullable Object> Routine<List<T>> all(
      Collection<? extends Awaitable<? extends T>> parts) {
    return Group.allOf(parts);
  }

  /** As {@link #race(Collection)}. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <T extends @Nullable Object> Routine<T> race(Awaitable<? extends T>... parts) {
    return race(Arrays.asList(parts));
  }

  /**
   * Starts the parts from left to right, and ends as the first of them ends, with its result or its
   * failure. The rest are stopped or never started. A {@link Job} among them is never stopped.
   *
   * @throws IllegalArgumentException if there are no parts
   */
  public static <T extends @Nullable Object> Routine<T> race(
      Collection<? extends Awaitable<? extends T>> parts) {
    return Group.raceOf(parts);
  }

  /**
   * Waits for the work, for at most so much game time. When the time runs out it stops the work,
   * unless that is a {@link Job}, and throws {@link RoutineTimeoutException}.
   *
   * @throws IllegalArgumentException if {@code seconds} is NaN
   */
  public static <T extends @Nullable Object> Routine<T> timeout(double seconds, Awaitable<T> work) {
    return Group.timeoutOf(seconds, work);
  }

  /** For generated code: suspends at {@code point} until the next frame. */
  protected final int suspend(int point) {
    return point; // A routine that requests nothing waits one frame.
  }

  /** For generated code: suspends at {@code point} as {@link Co#yield(Object)} does. */
  protected final int suspend(int point, @Nullable Object yielded) {
    if (yielded == null) {
      return suspend(point);
    }
    fiber().request(Fiber.YIELDED, yielded);
    return point;
  }

  /** For generated code: suspends at {@code point} as {@link Wait#seconds} does. */
  protected final int sleep(int point, double seconds) {
    fiber().requestTimer(Fiber.GAME_TIME, Timeline.waitNanos(seconds));
    return point;
  }

  /** For generated code: suspends at {@code point} as {@link Wait#frames} does. */
  protected final int skipFrames(int point, int frames) {
    fiber().requestFrames(frames);
    return point;
  }

  /** For generated code: suspends at {@code point} until the awaitable has an outcome. */
  protected final int await(int point, Awaitable<?> awaitable) {
    return suspend(point, Objects.requireNonNull(awaitable, "Co.await was given null."));
  }

  /** For generated code: suspends at {@code point} until the future has an outcome. */
  protected final int await(int point, CompletionStage<?> future) {
    return suspend(point, Objects.requireNonNull(future, "Co.await was given null."));
  }

  /** For generated code: awaits a returned routine, where null gives a null result at once. */
  protected final int handOver(int point, @Nullable Routine<? extends T> other) {
    return suspend(point, other == null ? new ResultRoutine<T>(null) : other);
  }

  /** For generated code: takes the result of the last await. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // Typed by caller.
  protected final <V extends @Nullable Object> V awaited() {
    Fiber running = fiber();
    Object result = running.value;
    running.value = null;
    return (V) result;
  }

  /** For generated code: throws the pending failure, or tells whether this resume is the stop. */
  protected final boolean stoppedOrThrow() throws Throwable {
    Fiber running = fiber();
    if (!(running.value instanceof Abrupt abrupt)) {
      return false;
    }
    running.value = null;
    if (abrupt.failure() != null) {
      throw abrupt.failure();
    }
    return true;
  }

  /** For generated code: ends the routine with a result. */
  protected final int finish(T result) {
    fiber().value = result;
    return 0;
  }

  /** For generated code: ends the routine with a null result. */
  protected final int done() {
    fiber().value = null;
    return 0;
  }

  @SuppressWarnings("NullAway") // A routine only runs between being entered and finishing.
  final Fiber fiber() {
    return fiber;
  }

  /** The routine to enter for this one. An awaitable that may be used again returns a copy. */
  Routine<?> toEnter() {
    return this;
  }

  /** The machine that names a job and stands for this routine in a dump. */
  Machine shownMachine() {
    return this;
  }

  /** The origin of a routine that the runtime provides. */
  static Origin builtInOrigin(Class<?> owner, String method) {
    return new Origin(owner.getName(), method, owner.getSimpleName() + ".java", "");
  }
}
