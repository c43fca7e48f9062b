package dev.coyield.engine;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stop of one fiber, which travels down its routines, innermost first. */
final class StopMark {
  /** Its name is stored in saves. */
  enum Stage {
    /** The top routine is told as soon as it is at a suspension point. */
    DUE,
    /** It waits for the routine at {@link #depth} to leave a {@code finally} block. */
    DEFERRED,
    /** The routine at {@link #depth} has been told, and is running its clean-up. */
    UNWINDING
  }

  /** Whether it waits for nothing. */
  final boolean kills;

  Stage stage = Stage.DUE;

  /** Routines above this depth are called by clean-up, and run as if there were no stop. */
  int depth;

  /** The exceptions that have been reported because the stop discarded them. */
  @Nullable Set<Throwable> abandoned;

  StopMark(boolean kills) {
    this.kills = kills;
  }

  void set(Stage newStage, int newDepth) {
    stage = newStage;
    depth = newDepth;
  }
}
