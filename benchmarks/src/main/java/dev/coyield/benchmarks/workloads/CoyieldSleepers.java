package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;

/** Routines that take {@link Naps}. */
public final class CoyieldSleepers {
  private CoyieldSleepers() {}

  /** Starts a job for each sleeper. */
  public static Trial start(Naps naps) {
    Scheduler scheduler = new Scheduler();
    for (int i = 0; i < naps.sleepers; i++) {
      scheduler.start(sleeper(naps));
    }
    return naps.steppedBy(() -> scheduler.update(1.0 / Naps.FRAMES_PER_SECOND));
  }

  @Coroutine
  static Routine<Void> sleeper(Naps naps) {
    while (true) {
      Co.yield(Wait.seconds(naps.next()));
    }
  }
}
