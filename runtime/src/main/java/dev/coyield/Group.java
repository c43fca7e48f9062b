package dev.coyield;

import dev.coyield.spi.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code all}, {@code race} and {@code timeout}: a routine whose parts run on fibers of their own.
 *
 * <p>It never runs a part itself. It suspends with a request to start or stop one, and the driver
 * comes back when that part suspends or ends. So groups nest without using the Java stack.
 */
final class Group<T extends @Nullable Object> extends Routine<T> {
  private static final Origin ALL = builtInOrigin(Routine.class, "all");
  private static final Origin RACE = builtInOrigin(Routine.class, "race");
  private static final Origin TIMEOUT = builtInOrigin(Routine.class, "timeout");

  private static final int AFTER_CALL = 1;
  private static final int AFTER_WAITING = 2;
  private static final Object[] NO_SLOTS = {};

  private final Origin kind;
  private final double seconds;

  /** For each argument: its awaitable, then its {@link Part} while that lives, then its outcome. */
  private @Nullable Object[] slots;

  private int started;
  private int ended;

  /** The slots before this one have been checked for a loser to stop. */
  private int swept;

  private boolean decided;
  private @Nullable Object outcome;

  private Group(Origin kind, double seconds, Object[] awaitables) {
    for (Object awaitable : awaitables) {
      Objects.requireNonNull(awaitable, "A part to wait for is null.");
    }
    this.kind = kind;
    this.seconds = seconds;
    this.slots = awaitables;
  }

  static <T extends @Nullable Object> Routine<List<T>> allOf(Collection<?> parts) {
    return new Group<>(ALL, 0, parts.toArray(new Object[0]));
  }

  static <T extends @Nullable Object> Routine<T> raceOf(Collection<?> parts) {
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("A race needs at least one part, or it would never end.");
    }
    return new Group<>(RACE, 0, parts.toArray(new Object[0]));
  }

  static <T extends @Nullable Object> Routine<T> timeoutOf(double seconds, Awaitable<T> work) {
    return new Group<>(TIMEOUT, Timeline.checkTime(seconds), new Object[] {work});
  }

  @Override
  protected int resume(int at) {
    Fiber fiber = fiber();
    if (!decided && !fiber.isStopping()) {
      if (started < slots.length) {
        return startNext();
      } else if (ended == slots.length) {
        decide(new ArrayList<>(Arrays.asList(slots)));
      } else if (kind != TIMEOUT) {
        fiber.request(Fiber.EVENT, this);
        return AFTER_WAITING;
      } else if (at != AFTER_WAITING) {
        return sleep(AFTER_WAITING, seconds);
      } else {
        Throwable timeout = new RoutineTimeoutException("Timed out after " + seconds + " s.");
        fiber.explain(timeout);
        decide(new Abrupt(timeout));
      }
    }
    return stopNextLoser();
  }

  private int startNext() {
    Object awaitable = Objects.requireNonNull(slots[started]);
    Part part = new Part(this, started);
    Abrupt refusal =
        fiber()
            .enterPart(
                part, awaitable instanceof Routine<?> r ? r : new AwaitingRoutine<>(awaitable));
    if (refusal != null) {
      decide(refusal);
      return stopNextLoser();
    }
    slots[started++] = part;
    fiber().request(Fiber.CALLING, part);
    return AFTER_CALL;
  }

  /** Has the next live part stopped, or ends the group when there is none. */
  private int stopNextLoser() {
    while (swept < started) {
      if (slots[swept++] instanceof Part loser) {
        loser.markStopped();
        loser.leaveWait();
        fiber().request(Fiber.CALLING, loser);
        return AFTER_CALL;
      }
    }
    fiber().value = outcome;
    return 0;
  }

  void partEnded(int index, @Nullable Object result) {
    slots[index] = result;
    ended++;
    if (!decided && (kind != ALL || result instanceof Abrupt)) {
      decide(result);
    }
  }

  private void decide(@Nullable Object result) {
    decided = true;
    outcome = result;
  }

  /** The parts that have started and not ended, from left to right. */
  List<Part> liveParts() {
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < started; i++) {
      if (slots[i] instanceof Part part) {
        parts.add(part);
      }
    }
    return parts;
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
  protected Origin origin() {
    return kind;
  }
}
