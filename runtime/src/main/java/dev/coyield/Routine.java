package dev.coyield;

import dev.coyield.engine.BaseRoutine;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A coroutine that a {@link Scheduler} steps. Get one by calling a {@link Coroutine} method or a
 * factory here, and then either {@linkplain Scope#start(Routine) start} it or wait for it in
 * another routine. It does nothing until then, and it runs once.
 *
 * <p>Generated code extends this class. Do not extend it by hand.
 *
 * @param <T> the type of the result
 */
public abstract non-sealed class Routine<T extends @Nullable Object> extends BaseRoutine
    implements Awaitable<T> {
  /**
   * The part of a {@link #select} that ended first.
   *
   * @param index its place among the arguments, from 0
   * @param value its result
   * @param <T> the type of the result
   */
  public record Winner<T extends @Nullable Object>(int index, T value) implements Serializable {
    /** Where a tool has made a plain class of it, this must be the number of a real record. */
    private static final long serialVersionUID = 0;

    /** For Kryo, in such a class. */
    @SuppressWarnings({"UnusedMethod", "NullAway"})
    private Winner() {
      this(0, null);
    }
  }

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
   * As {@link #from}. If the value reaches no routine, it is closed, whenever it comes, on the
   * thread that finds that out. A failure to close goes to {@link Scheduler#onError}.
   */
  public static <T extends @Nullable AutoCloseable> Routine<T> closing(
      CompletionStage<? extends T> future) {
    return new AwaitingRoutine<>(Kind.CLOSING, Objects.requireNonNull(future, "future"));
  }

  /** As {@link #from}. If it is stopped first, it cancels the future. */
  public static <T extends @Nullable Object> Routine<T> cancelling(
      CompletionStage<? extends T> future) {
    return new AwaitingRoutine<>(Kind.CANCELLING, Objects.requireNonNull(future, "future"));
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
    return Combinator.allOf(parts);
  }

  /** As {@link #race(Collection)}. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <T extends @Nullable Object> Routine<T> race(Awaitable<? extends T>... parts) {
    return race(Arrays.asList(parts));
  }

  /**
   * Starts the parts from left to right, and ends as the first of them ends, with its result or its
   * failure. The rest are stopped, whether or not they have started. A {@link Job} among them is
   * never stopped.
   *
   * @throws IllegalArgumentException if there are no parts
   */
  public static <T extends @Nullable Object> Routine<T> race(
      Collection<? extends Awaitable<? extends T>> parts) {
    return Combinator.raceOf(parts);
  }

  /** As {@link #select(Collection)}. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <T extends @Nullable Object> Routine<Winner<T>> select(
      Awaitable<? extends T>... parts) {
    return select(Arrays.asList(parts));
  }

  /**
   * As {@link #race(Collection)}, but also tells which part won.
   *
   * @throws IllegalArgumentException if there are no parts
   */
  public static <T extends @Nullable Object> Routine<Winner<T>> select(
      Collection<? extends Awaitable<? extends T>> parts) {
    return Combinator.selectOf(parts);
  }

  /**
   * Calls {@code step} with 0 as it starts, then once an update with the share of the time that has
   * passed, and last with exactly 1, in the update in which {@link Wait#seconds} would end. One
   * that starts in the step in which its job's last tween ended counts from when that one was due.
   *
   * @throws IllegalArgumentException if {@code seconds} is NaN
   */
  public static Routine<Void> tween(double seconds, DoubleConsumer step) {
    return new Tween(seconds, Objects.requireNonNull(step, "step"));
  }

  /**
   * Waits for the work, for at most so much game time. When the time runs out it stops the work,
   * unless that is a {@link Job}, waits for its clean-up, and throws {@link
   * RoutineTimeoutException}. Work that waits for a future which has completed by then first
   * resumes with it.
   *
   * @throws IllegalArgumentException if {@code seconds} is NaN
   */
  public static <T extends @Nullable Object> Routine<T> timeout(double seconds, Awaitable<T> work) {
    return Combinator.timeoutOf(seconds, work);
  }

  /** As {@link #timeout(double, Awaitable)}. */
  public static <T extends @Nullable Object> Routine<T> timeout(Duration time, Awaitable<T> work) {
    return timeout(Waits.secondsOf(time), work);
  }

  /** As {@link #timeout(double, Awaitable)}, for {@link #from} of the future. */
  public static <T extends @Nullable Object> Routine<T> timeout(
      double seconds, CompletionStage<? extends T> future) {
    return timeout(seconds, Routine.<T>from(future));
  }

  /** As {@link #timeout(double, Awaitable)}, for {@link #from} of the future. */
  public static <T extends @Nullable Object> Routine<T> timeout(
      Duration time, CompletionStage<? extends T> future) {
    return timeout(Waits.secondsOf(time), Routine.<T>from(future));
  }
}
