package dev.coyield;

import dev.coyield.engine.Clock;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Fork;
import dev.coyield.engine.Part;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.Stopping;
import dev.coyield.spi.machine.Machines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code all}, {@code race}, {@code select} and {@code timeout}: a routine whose parts run on child
 * fibers.
 *
 * <p>It never runs a part itself. It suspends with a request to start or stop one, and the run loop
 * comes back when that part suspends or ends. So combinators nest without using the Java stack.
 */
final class Combinator<T extends @Nullable Object> extends BuiltIn<T> implements Fork {

  private static final int AFTER_CALL = 1;
  private static final int AFTER_WAITING = 2;
  private static final Object[] NO_SLOTS = {};

  private final Kind kind;
  private double seconds;

  /** For each argument: its awaitable, then its child fiber while that lives, then its outcome. */
  private @Nullable Object[] slots;

  private int started;
  private int ended;

  /** The slots before this one have been checked for a loser to stop. */
  private int swept;

  private boolean decided;
  private @Nullable Object outcome;

  private Combinator(Kind kind, double seconds, Object[] awaitables) {
    for (Object awaitable : awaitables) {
      Objects.requireNonNull(awaitable, "A part to wait for is null.");
    }
    if (kind != Kind.ALL && awaitables.length == 0) {
      throw new IllegalArgumentException("A race needs at least one part, or it would never end.");
    }
    this.kind = kind;
    this.seconds = seconds;
    this.slots = awaitables;
  }

  /** Creates one to be loaded. */
  Combinator(Kind kind) {
    this.kind = kind;
    this.slots = NO_SLOTS;
  }

  static <T extends @Nullable Object> Routine<List<T>> allOf(Collection<?> parts) {
    return new Combinator<>(Kind.ALL, 0, parts.toArray(new Object[0]));
  }

  static <T extends @Nullable Object> Routine<T> raceOf(Collection<?> parts) {
    return new Combinator<>(Kind.RACE, 0, parts.toArray(new Object[0]));
  }

  static <T extends @Nullable Object> Routine<Winner<T>> selectOf(Collection<?> parts) {
    return new Combinator<>(Kind.SELECT, 0, parts.toArray(new Object[0]));
  }

  static <T extends @Nullable Object> Routine<T> timeoutOf(double seconds, Awaitable<T> work) {
    return new Combinator<>(Kind.TIMEOUT, Clock.checkTime(seconds), new Object[] {work});
  }

  @Override
  protected int resume(int at) {
    Fiber fiber = fiber();
    if (!decided && !Stopping.isRequested(fiber)) {
      if (started < slots.length) {
        return startNext();
      } else if (ended == slots.length) {
        decide(new ArrayList<>(Arrays.asList(slots)));
      } else if (kind != Kind.TIMEOUT) {
        Requests.awaitPart(fiber);
        return AFTER_WAITING;
      } else if (at != AFTER_WAITING) {
        Requests.sleep(fiber, seconds);
        return AFTER_WAITING;
      } else {
        Throwable timeout = new RoutineTimeoutException("Timed out after " + seconds + " s.");
        Routines.rewriteTrace(fiber, timeout);
        decide(new Failure(timeout));
      }
    }
    return stopNextLoser();
  }

  private int startNext() {
    Object part = Objects.requireNonNull(slots[started]);
    Part child = new Part(fiber(), started);
    try {
      Routines.push(
          child,
          part instanceof Routine<?> routine ? toEnter(routine) : new AwaitingRoutine<>(part));
    } catch (IllegalStateException refusal) {
      Routines.rewriteTrace(fiber(), refusal);
      decide(new Failure(refusal));
      return stopNextLoser();
    }
    slots[started++] = child;
    Requests.call(child);
    return AFTER_CALL;
  }

  /** Has the next live part stopped, or ends the combinator when there is none. */
  private int stopNextLoser() {
    while (swept < started) {
      if (slots[swept++] instanceof Part loser) {
        Stopping.stopChild(loser);
        return AFTER_CALL;
      }
    }
    Requests.setOutcome(fiber(), outcome);
    return 0;
  }

  @Override
  @SuppressWarnings("NullAway") // A winner's value may be null.
  public void partEnded(int index, @Nullable Object result) {
    slots[index] = result;
    ended++;
    if (!decided && result instanceof Failure) {
      decide(result);
    } else if (!decided && kind != Kind.ALL) {
      decide(kind == Kind.SELECT ? new Winner<>(index, result) : result);
    }
  }

  private void decide(@Nullable Object result) {
    decided = true;
    outcome = result;
  }

  @Override
  public List<Part> parts() {
    List<Part> children = new ArrayList<>();
    for (int i = 0; i < started; i++) {
      if (slots[i] instanceof Part child) {
        children.add(child);
      }
    }
    return children;
  }

  @Override
  public int size() {
    return slots.length;
  }

  @Override
  public void adopt(Part child) {
    slots[child.index] = child;
    ended--;
  }

  @Override
  protected boolean isInTry(int point) {
    return true;
  }

  @Override
  protected void release() {
    slots = NO_SLOTS;
    started = 0;
    outcome = null;
  }

  @Override
  Kind kind() {
    return kind;
  }

  @Override
  @Nullable Object[] values() {
    @Nullable Object[] values = new Object[1 + slots.length];
    values[0] = seconds;
    for (int i = 0; i < slots.length; i++) {
      values[1 + i] = slots[i] instanceof Part ? null : slots[i];
    }
    return values;
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the values that were saved.
  void setValues(@Nullable Object[] values) {
    // Unless its job is executing, it is undecided, and has started all its parts or none.
    seconds = (Double) values[0];
    slots = Arrays.copyOfRange(values, 1, values.length, Object[].class);
    started = Machines.pointOf(this) == 0 ? 0 : slots.length;
    ended = started;
    swept = 0;
    decided = false;
    outcome = null;
  }
}
