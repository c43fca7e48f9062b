package dev.coyield.engine;

import dev.coyield.spi.machine.Machine;
import org.jspecify.annotations.Nullable;

/** A routine as the engine sees it: a machine with a place in a fiber's stack. */
public abstract class BaseRoutine extends Machine {
  /**
   * What runs this routine: first {@link Frames#UNSTARTED}, then its fiber, and null once it has
   * finished. It is not transient, so that a copy made field by field differs from an unstarted
   * routine and is refused.
   */
  @Nullable Fiber fiber = Routines.UNSTARTED;

  /** The routine that waits for this one on the same fiber. */
  transient @Nullable BaseRoutine caller;

  protected BaseRoutine() {}

  /** Tells whether the point lies in a {@code finally} block, which a stop does not interrupt. */
  protected boolean isInFinally(int point) {
    return false;
  }

  /**
   * Tells whether it only passes outcomes on, as the runtime's own routines do. It is then resumed
   * with a failure or a stop at any point, and what it is given has not reached the user's code.
   */
  protected boolean relays() {
    return false;
  }

  /** Tells whether all it does is to stop other routines, which even a kill has to allow. */
  protected boolean isCleanUp() {
    return false;
  }

  /** Gives up what it has parked with, such as the item of a sender. */
  protected @Nullable Object takeOffer() {
    return null;
  }

  /** Tells whether the point's result goes straight into a resource of a {@code try}. */
  protected boolean opensResource(int point) {
    return false;
  }
}
