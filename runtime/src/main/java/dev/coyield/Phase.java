package dev.coyield;

import dev.coyield.engine.Poll;

/** The parts of a frame, in the order in which {@link Scheduler#update(double)} runs them. */
public enum Phase {
  /** One step of fixed length. A frame has as many as are due, which may be none. */
  FIXED_UPDATE(Poll.FIXED_UPDATE),
  /** Posts, tasks and futures, then frame waiters, then timers, then polled waits. */
  UPDATE(Poll.UPDATE),
  /** After every {@link #UPDATE} waiter has run, as for a camera that follows them. */
  LATE_UPDATE(Poll.LATE_UPDATE),
  /** The last part of the frame. */
  END_OF_FRAME(Poll.END_OF_FRAME);

  final int pass;

  Phase(int pass) {
    this.pass = pass;
  }
}
