package dev.coyield;

import dev.coyield.engine.Fiber;
import dev.coyield.engine.Frame;
import dev.coyield.engine.Frames;
import dev.coyield.snapshot.Rewindable;
import dev.coyield.spi.Machine;
import dev.coyield.spi.Origin;
import dev.coyield.spi.SaveProblem;
import org.jspecify.annotations.Nullable;

/** A routine that the runtime provides. It is a client of the engine, as a generated one is. */
abstract class BuiltIn<T extends @Nullable Object> extends Routine<T> implements Rewindable {
  /** The routine to enter for the given one, which is a fresh copy if it may be awaited again. */
  static Frame toEnter(Routine<?> routine) {
    return !Frames.isUnstarted(routine) && routine instanceof BuiltIn<?> builtIn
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

  abstract BuiltInForms.Kind kind();

  void checkSaveable() throws SaveProblem {}

  /** Returns what a snapshot holds of it, apart from its suspension point. */
  abstract @Nullable Object[] save();

  /** Undoes {@link #save}. A value of another class makes it throw a RuntimeException. */
  abstract void load(@Nullable Object[] values);

  @Override
  public @Nullable Object drop() {
    release();
    return null;
  }

  @Override
  protected final Origin origin() {
    return kind().origin;
  }

  final Fiber fiber() {
    return Frames.fiberOf(this);
  }
}
