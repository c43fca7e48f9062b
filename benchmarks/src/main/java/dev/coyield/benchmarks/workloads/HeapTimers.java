package dev.coyield.benchmarks.workloads;

import java.util.Arrays;
import java.util.function.Consumer;

/** A 4-ary heap, with the deadlines in an array of their own so that sifting reads no sleeper. */
public final class HeapTimers extends TimerQueue {
  private static final int ARITY = 4;

  private Sleeper[] sleepers = new Sleeper[16];
  private long[] deadlines = new long[16];
  private int size;

  @Override
  void add(Sleeper sleeper) {
    if (size == sleepers.length) {
      sleepers = Arrays.copyOf(sleepers, 2 * size);
      deadlines = Arrays.copyOf(deadlines, 2 * size);
    }
    int hole = size++;
    // The newest has the highest sequence, so it stays below an equal deadline.
    while (hole > 0 && sleeper.deadline < deadlines[(hole - 1) / ARITY]) {
      hole = move((hole - 1) / ARITY, hole);
    }
    sleepers[hole] = sleeper;
    deadlines[hole] = sleeper.deadline;
  }

  @Override
  void expire(long time, Consumer<Sleeper> wake) {
    while (size > 0 && deadlines[0] <= time) {
      wake.accept(removeFirst());
    }
  }

  private Sleeper removeFirst() {
    Sleeper first = sleepers[0];
    int last = --size;
    int hole = 0;
    while (ARITY * hole + 1 < size) {
      int least = ARITY * hole + 1;
      for (int child = least + 1, end = Math.min(least + ARITY, size); child < end; child++) {
        if (precedes(child, least)) {
          least = child;
        }
      }
      if (precedes(last, least)) {
        break;
      }
      hole = move(least, hole);
    }
    move(last, hole);
    return first;
  }

  private boolean precedes(int a, int b) {
    return deadlines[a] != deadlines[b]
        ? deadlines[a] < deadlines[b]
        : sleepers[a].sequence < sleepers[b].sequence;
  }

  /** Fills a hole, and returns the hole that this leaves. */
  private int move(int from, int hole) {
    sleepers[hole] = sleepers[from];
    deadlines[hole] = deadlines[from];
    return from;
  }
}
