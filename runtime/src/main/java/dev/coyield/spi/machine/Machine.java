package dev.coyield.spi.machine;

import org.jspecify.annotations.Nullable;

/** What the state machines of routines and of generators have in common. */
public abstract class Machine {

  /** The suspension point at which this machine stands, or 0 before it has run. */
  int point;

  /** Creates a machine that has not run yet. */
  protected Machine() {}

  /**
   * Runs from suspension point {@code at}, where 0 is the start. If it throws, the machine is
   * finished with that failure.
   *
   * @return the next suspension point, or 0 when finished
   */
  protected abstract int resume(int at) throws Throwable;

  /** Returns the constant that says where in the user's source this machine comes from. */
  protected abstract Origin origin();

  /**
   * Tells whether a {@code try} encloses the point. Only such points are resumed in order to stop
   * or to throw; at any other the machine is finished without running.
   */
  protected boolean isInTry(int point) {
    return false;
  }

  /** Clears locals and arguments. It is called once, when the machine finishes in any way. */
  protected void release() {}

  /**
   * Returns three elements for each of the user's variables: its name, the points at which it
   * becomes live and dead in turn, as the characters of a string, and its value. The linker adds
   * this to every generated machine.
   */
  protected @Nullable Object[] variables() {
    return new Object[0];
  }
}
