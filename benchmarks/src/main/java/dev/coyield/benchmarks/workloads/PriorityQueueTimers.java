package dev.coyield.benchmarks.workloads;

import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Keeps the sleepers in the JDK's binary heap. */
public final class PriorityQueueTimers extends TimerQueue {
  private final PriorityQueue<Sleeper> queue = new PriorityQueue<>();

  @Override
  void add(Sleeper sleeper) {
    queue.add(sleeper);
  }

  @Override
  void expire(long time, Consumer<Sleeper> wake) {
    while (!queue.isEmpty() && queue.element().deadline <= time) {
      wake.accept(queue.remove());
    }
  }
}
