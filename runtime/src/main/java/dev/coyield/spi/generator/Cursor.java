package dev.coyield.spi.generator;

import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BuiltInRoutine;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.Unwinding;
import dev.coyield.engine.WaitSource;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.Origin;
import org.jspecify.annotations.Nullable;

/**
 * The place of a loop over {@code Co.each}. It is a routine that the loop awaits again and again:
 * it enters the generator on the loop's own fiber, and ends when that has emitted or ended.
 *
 * <pre>{@code
 * for (T x : Co.each(source)) body;    Cursor<T> cursor = Steps.each(source);
 *                                      try {
 *                                        while (await(cursor.next())) { T x = cursor.element(); body; }
 *                                      } finally {
 *                                        await(cursor.close(failure));
 *                                      }
 * }</pre>
 *
 * @param <T> the type of the elements
 */
public final class Cursor<T extends @Nullable Object> extends BaseRoutine
    implements BuiltInRoutine {
  /** It is stored in saves. */
  public static final String TAG = "Co.each";

  /** What the receiver of a channel that is closed and empty ends with. */
  public static final Object END = new Object();

  private static final Origin ORIGIN = Origin.ofApi("Co", "each");

  /** A channel, or the generator whose turn it is. */
  private @Nullable Object source;

  private @Nullable Object element;
  private boolean hasElement;
  private boolean closing;

  /** The exception with which the loop is being left. */
  private @Nullable Throwable pending;

  /** Creates a cursor over a channel or a generator, or with null one to be loaded. */
  public Cursor(@Nullable Object source) {
    if (source instanceof BaseRoutine generator) {
      checkFresh(generator);
    }
    this.source = source;
  }

  private static void checkFresh(BaseRoutine generator) {
    if (!Routines.isUnstarted(generator) || Machines.pointOf(generator) != 0) {
      throw new IllegalStateException(
          "The generator "
              + Machines.nameOf(generator)
              + " has already been used, and it runs once. Call its method again for a new one.");
    }
  }

  /** Returns what to await for whether there is another element. */
  public Cursor<T> next() {
    Machines.setPoint(this, 0);
    if (!Routines.isUnstarted(this)) {
      Routines.setStarted(this, false);
    }
    return this;
  }

  /** Takes the element that has come. */
  @SuppressWarnings({"unchecked", "NullAway"}) // The source's elements are of type T.
  public T element() {
    Object taken = element;
    element = null;
    return (T) taken;
  }

  /** Returns what to await for the generator's clean-up, whose failure a pending one suppresses. */
  public Cursor<T> close(@Nullable Throwable failure) {
    closing = true;
    pending = failure;
    return next();
  }

  /**
   * Has a loop wait for a cursor. Unless a stop has a say, it enters the generator here, and {@link
   * #emit} leaves it, which saves the cursor its own two steps.
   */
  public static void await(Fiber fiber, Cursor<?> cursor) {
    if (!cursor.closing
        && cursor.source instanceof BaseRoutine generator
        && !Jobs.isMarked(fiber)
        && Requests.enterBoth(fiber, cursor, generator)) {
      Machines.setPoint(cursor, 1);
    } else {
      Requests.yielded(fiber, cursor);
    }
  }

  /** Hands an element from a running generator to its loop. */
  public static void emit(BaseRoutine generator, @Nullable Object value) {
    Cursor<?> cursor = of(generator);
    Fiber fiber = Routines.fiberOf(generator);
    if (cursor.closing || Unwinding.isTold(fiber)) {
      throw new IllegalStateException(
          "A generator cannot emit while it is being stopped. Move the emit out of the clean-up code.");
    }
    cursor.element = value;
    if (Jobs.isMarked(fiber)) {
      cursor.hasElement = true;
      Requests.rest(fiber);
    } else {
      Requests.leaveBoth(fiber, true);
    }
  }

  /** Has another generator take the place of a running one. */
  public static void handOver(BaseRoutine generator, BaseRoutine next) {
    checkFresh(next);
    of(generator).source = next;
    Requests.handOver(Routines.fiberOf(generator), next);
  }

  private static Cursor<?> of(BaseRoutine generator) {
    if (Routines.callerOf(generator) instanceof Cursor<?> cursor) {
      return cursor;
    }
    throw new IllegalStateException(
        "An AsyncGenerator runs only in a loop over Co.each(generator).");
  }

  @Override
  protected int resume(int at) {
    Fiber fiber = Routines.fiberOf(this);
    Object outcome = Requests.outcomeOf(fiber);
    if (at == 0 && (closing || outcome == null) && source != null) {
      BaseRoutine next =
          source instanceof BaseRoutine generator
              ? generator
              : Routines.receiverOf((WaitSource) source);
      if (Routines.isUnstarted(next) && (!closing || next == source)) {
        Requests.enter(fiber, next, closing ? Failure.STOP : null);
        return 1;
      }
    }
    Requests.setOutcome(fiber, closing ? afterCleanUp(outcome) : afterAsking(outcome));
    return 0;
  }

  private Object afterAsking(@Nullable Object outcome) {
    boolean emitted = hasElement;
    hasElement = false;
    if (outcome instanceof Failure) {
      return outcome;
    } else if (source instanceof WaitSource && outcome != END) {
      element = outcome;
      return true;
    }
    return emitted;
  }

  private @Nullable Object afterCleanUp(@Nullable Object outcome) {
    Throwable first = pending;
    Throwable thrown = Failure.thrownIn(outcome);
    source = null;
    element = null;
    pending = null;
    if (thrown != null && first != null && first != thrown) {
      first.addSuppressed(thrown);
    }
    return thrown != null && first == null ? outcome : null;
  }

  @Override
  protected boolean relays() {
    return true;
  }

  @Override
  protected boolean isCleanUp() {
    return closing;
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    return new @Nullable Object[] {
      source, element, hasElement, closing, pending, Machines.pointOf(this)
    };
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  public void load(@Nullable Object[] values) {
    source = values[0] instanceof BaseRoutine ? values[0] : (WaitSource) values[0];
    element = values[1];
    hasElement = (Boolean) values[2];
    closing = (Boolean) values[3];
    pending = (Throwable) values[4];
    Machines.setPoint(this, (Integer) values[5]);
  }

  @Override
  public @Nullable Stateful dismantle() {
    return null;
  }
}
