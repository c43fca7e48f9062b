package dev.coyield.engine;

import dev.coyield.spi.Machine;
import org.jspecify.annotations.Nullable;

/** A routine as the engine sees it: a machine with a place in a fiber's stack. */
public abstract class Frame extends Machine {
  /**
   * What runs this routine: first {@link Frames#UNSTARTED}, then its fiber, and null once it has
   * finished. It is not transient, so that a copy made field by field differs from an unstarted
   * routine and is refused.
   */
  @Nullable Fiber fiber = Frames.UNSTARTED;

  /** The routine that waits for this one on the same fiber. */
  transient @Nullable Frame caller;

  protected Frame() {}
}
