package dev.coyield.benchmarks.workloads;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Looks at every sleeper in every frame, and wakes them in no particular order. */
public final class PollingTimers extends TimerQueue {
  private final List<Sleeper> sleepers = new ArrayList<>();
  private boolean polling;

  @Override
  void add(Sleeper sleeper) {
    if (!polling) { // One that wakes keeps its place.
      sleepers.add(sleeper);
    }
  }

  @Override
  void expire(long time, Consumer<Sleeper> wake) {
    polling = true;
    for (Sleeper sleeper : sleepers) {
      if (sleeper.deadline <= time) {
        wake.accept(sleeper);
      }
    }
    polling = false;
  }
}
