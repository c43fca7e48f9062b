package dev.coyield.benchmarks.workloads;

import java.util.SplittableRandom;

/**
 * Walkers that each take a step in every frame. A walker's kind, from 1 to 8, is both the length of
 * its step and the code that it runs.
 */
public final class Crowd {
  final int[] positions;
  final int[] kinds;

  /** Creates walkers of so many kinds, in a random order that is the same in every run. */
  public Crowd(int size, int kindCount) {
    positions = new int[size];
    kinds = new SplittableRandom(1).ints(size, 1, kindCount + 1).toArray();
  }

  int size() {
    return kinds.length;
  }

  /** A trial whose round is a frame. Every walker must have taken its first step already. */
  Trial steppedBy(Runnable frame) {
    return new Trial() {
      private int steps = 1;

      @Override
      public long round() {
        frame.run();
        steps++;
        return size();
      }

      @Override
      public void finish() {
        for (int id = 0; id < size(); id++) {
          Trial.expect((long) steps * kinds[id], positions[id]);
        }
      }
    };
  }
}
