package dev.coyield.benchmarks.workloads;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A timing wheel that sorts each slot when it comes up. It is cut to fit this workload: a slot is
 * exactly one frame, and one turn is longer than any nap.
 */
public final class WheelTimers extends TimerQueue {
  private static final int SLOTS = 4096;

  private final List<List<Sleeper>> slots = new ArrayList<>();

  /** Creates an empty wheel. */
  public WheelTimers() {
    for (int i = 0; i < SLOTS; i++) {
      slots.add(new ArrayList<>());
    }
  }

  @Override
  void add(Sleeper sleeper) {
    slotOf(sleeper.deadline).add(sleeper);
  }

  @Override
  void expire(long time, Consumer<Sleeper> wake) {
    List<Sleeper> due = slotOf(time);
    due.sort(null);
    due.forEach(wake);
    due.clear();
  }

  private List<Sleeper> slotOf(long deadline) {
    long frame = (deadline + FRAME_NANOS - 1) / FRAME_NANOS;
    return slots.get((int) (frame % SLOTS));
  }
}
