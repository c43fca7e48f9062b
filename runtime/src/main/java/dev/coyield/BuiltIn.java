package dev.coyield;

import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BuiltInRoutine;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.Stateful;
import dev.coyield.spi.machine.Machine;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.Origin;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A routine that the runtime provides. It is a client of the engine, as a generated one is. */
abstract class BuiltIn<T extends @Nullable Object> extends Routine<T> implements BuiltInRoutine {
  /** The routine to enter for the given one, which is a fresh copy if it may be awaited again. */
  static BaseRoutine toEnter(Routine<?> routine) {
    return !Routines.isUnstarted(routine) && routine instanceof BuiltIn<?> builtIn
        ? builtIn.again()
        : routine;
  }

  /** The machine that names a job and stands for a routine in a dump. */
  static Machine shownFor(Machine routine) {
    return routine instanceof IteratorRoutine wrapper && wrapper.steps instanceof Machine generator
        ? generator
        : routine;
  }

  /** A routine that may be awaited more than once returns a copy that has not run. */
  Routine<T> again() {
    return this;
  }

  abstract Kind kind();

  /** Returns what a snapshot holds of it, apart from its suspension point. */
  abstract @Nullable Object[] values();

  /** Undoes {@link #values}. A value of another class makes it throw a RuntimeException. */
  abstract void setValues(@Nullable Object[] values);

  @Override
  public final String tag() {
    return kind().tag;
  }

  @Override
  public final @Nullable Object[] save() {
    Object[] own = values();
    Object[] all = Arrays.copyOf(own, own.length + 1);
    all[own.length] = Machines.pointOf(this);
    return all;
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  public final void load(@Nullable Object[] all) {
    Machines.setPoint(this, (Integer) all[all.length - 1]);
    setValues(Arrays.copyOf(all, all.length - 1));
  }

  @Override
  public @Nullable Stateful dismantle() {
    release();
    return null;
  }

  @Override
  protected Origin origin() {
    return kind().origin;
  }

  final Fiber fiber() {
    return Routines.fiberOf(this);
  }

  /** Suspends at {@code point} as {@link Co#yield(Object)} does. */
  final int suspend(int point, @Nullable Object yielded) {
    Requests.yielded(fiber(), yielded);
    return point;
  }

  /** Ends the routine with an outcome. */
  final int finish(@Nullable Object outcome) {
    Requests.setOutcome(fiber(), outcome);
    return 0;
  }
}
