package dev.coyield;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Bundle;
import dev.coyield.engine.Claim;
import dev.coyield.engine.Clock;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Fork;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Part;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.Unwinding;
import dev.coyield.spi.machine.Machines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code all}, {@code race}, {@code select} and {@code timeout}: a routine whose parts run on
 * fibers of their own.
 *
 * <p>It never runs a part itself. It suspends with a request to start or stop one, and the run loop
 * comes back when that part suspends or ends. So combinators nest without using the Java stack.
 */
final class Combinator<T extends @Nullable Object> extends BuiltIn<T> implements Fork {
  // Its suspension points, which saves store.
  private static final int STARTING = 1;
  private static final int WAITING = 2;
  private static final int DECIDED = 3;
  private static final int OUT_OF_TIME = 4;

  private static final Object[] NO_SLOTS = {};

  private final Kind kind;
  private double seconds;

  /** For each argument: its awaitable, then its fiber while that lives, then its result. */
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
    if (Requests.takeOutcome(fiber) == Failure.STOP) {
      Object lost = outcome;
      decide(Failure.STOP);
      Claim.drop(fiber, lost);
    } else if (!decided && started < slots.length) {
      return startNext();
    } else if (!decided && ended == slots.length) {
      Object results = Bundle.of(slots, values -> values);
      Arrays.fill(slots, null);
      decide(results);
    } else if (!decided && kind != Kind.TIMEOUT) {
      Requests.awaitPart(fiber);
      return WAITING;
    } else if (!decided && at == STARTING) {
      Requests.sleep(fiber, seconds);
      return WAITING;
    } else if (!decided && at == WAITING && Jobs.scopeOf(fiber).loop.futures.wakeArrived(fiber)) {
      Requests.giveWay(fiber);
      return OUT_OF_TIME;
    } else if (!decided) {
      decide(Failure.harmless(new RoutineTimeoutException(seconds, fiber)));
    }
    return stopNextLoser();
  }

  private int startNext() {
    try {
      Requests.call(fiber(), enterNext());
      return STARTING;
    } catch (IllegalStateException refusal) {
      Routines.rewriteTrace(fiber(), refusal);
      decide(new Failure(refusal));
      return stopNextLoser();
    }
  }

  private Part enterNext() {
    Object awaitable = Objects.requireNonNull(slots[started]);
    Part part = new Part(fiber(), started);
    Routines.push(
        part,
        awaitable instanceof Routine<?> routine
            ? toEnter(routine)
            : new AwaitingRoutine<>(awaitable));
    slots[started++] = part;
    return part;
  }

  /** Has the next loser begin its clean-up. When all have, it waits for them, and then ends. */
  private int stopNextLoser() {
    Fiber fiber = fiber();
    while (swept < slots.length) {
      if (swept == started) {
        enterLoser();
      }
      if (slots[swept++] instanceof Part loser) {
        Unwinding.mark(loser, Unwinding.isKilled(fiber));
        if (Unwinding.isDue(loser)) {
          Requests.cancel(loser);
          Requests.call(fiber, loser);
          return DECIDED;
        }
      }
    }
    if (ended < slots.length) {
      Requests.awaitPart(fiber);
      return DECIDED;
    }
    return finish(outcome);
  }

  /**
   * A routine that never ran is entered only to be stopped, since it may hold a future or a
   * generator.
   */
  private void enterLoser() {
    if (slots[started] instanceof Routine<?> routine
        && Routines.isUnstarted(routine)
        && Routines.hasRoom(fiber())) {
      enterNext();
    } else {
      slots[started++] = null;
      ended++;
    }
  }

  @Override
  @SuppressWarnings("NullAway") // A winner's value may be null.
  public void partEnded(int index, @Nullable Object result) {
    slots[index] = null;
    ended++;
    if (decided) { // All its parts are stopped then, and have dropped their own outcomes.
      return;
    }
    if (result instanceof Failure || kind == Kind.RACE || kind == Kind.TIMEOUT) {
      decide(result);
    } else if (kind == Kind.SELECT) {
      decide(Bundle.of(new Object[] {result}, values -> new Winner<>(index, values.get(0))));
    } else {
      slots[index] = result;
    }
  }

  /** Sets the outcome, and lets go of the results that are not in it, last first. */
  private void decide(@Nullable Object result) {
    decided = true;
    outcome = result;
    swept = 0;
    for (int i = started - 1; i >= 0; i--) {
      Object lost = slots[i];
      if (!(lost instanceof Part)) {
        slots[i] = null;
        Claim.drop(fiber(), lost);
      }
    }
  }

  @Override
  public List<Part> parts() {
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < started; i++) {
      if (slots[i] instanceof Part part) {
        parts.add(part);
      }
    }
    return parts;
  }

  @Override
  public void discard(BaseJob job) {
    for (Object slot : slots) {
      if (slot instanceof BuiltIn<?> part && Routines.isUnstarted(part)) {
        part.discard(job);
      }
    }
  }

  @Override
  public int size() {
    return slots.length;
  }

  @Override
  public void adopt(Part part) {
    slots[part.index] = part;
    ended--;
  }

  @Override
  protected boolean relays() {
    return true;
  }

  @Override
  public boolean forwardsResult() {
    return kind == Kind.TIMEOUT;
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

  /** The seconds, or the outcome once it is decided, and then the slots. */
  @Override
  @Nullable Object[] values() {
    Object[] values = new Object[1 + slots.length];
    if (Machines.pointOf(this) != DECIDED) {
      values[0] = seconds;
    } else {
      values[0] = outcome == Failure.STOP ? new Failure(null) : outcome;
    }
    for (int i = 0; i < slots.length; i++) {
      values[1 + i] = slots[i] instanceof Part ? null : slots[i];
    }
    return values;
  }

  @Override
  @SuppressWarnings("NullAway") // They are the values that were saved.
  void setValues(@Nullable Object[] values) {
    // Unless its job is executing, it has started all its parts or none, and stopped all its
    // losers.
    decided = Machines.pointOf(this) == DECIDED;
    outcome = decided ? values[0] : null;
    seconds = decided ? 0 : (Double) values[0];
    slots = Arrays.copyOfRange(values, 1, values.length, Object[].class);
    started = Machines.pointOf(this) == 0 ? 0 : slots.length;
    ended = started;
    swept = started;
  }
}
