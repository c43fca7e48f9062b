package dev.coyield.benchmarks.workloads;

import java.util.SplittableRandom;

/** Tells sleepers how long to sleep, from 1 to 60 s, and counts their wakes. */
public final class Naps {
  static final int FRAMES_PER_SECOND = 60;
  private static final double SHORTEST = 1;
  private static final double LONGEST = 60;

  final int sleepers;
  private final SplittableRandom random = new SplittableRandom(1);
  private int started;
  private long wakes;

  /** Creates the naps of so many sleepers. */
  public Naps(int sleepers) {
    this.sleepers = sleepers;
  }

  /** The seconds of a sleeper's next nap. */
  double next() {
    if (started < sleepers) {
      started++;
      return restOfNap();
    }
    wakes++;
    return random.nextDouble(SHORTEST, LONGEST);
  }

  /**
   * What is left of a nap at a random moment, which is more likely to fall in a long nap. Starting
   * so makes the first frame as busy as any later one.
   */
  private double restOfNap() {
    double nap = Math.sqrt(random.nextDouble(SHORTEST * SHORTEST, LONGEST * LONGEST));
    return nap * random.nextDouble();
  }

  /** A trial whose round is a frame, and whose operation is a wake. */
  Trial steppedBy(Runnable frame) {
    Trial.expect(sleepers, started);
    return new Trial() {
      private long frames;

      @Override
      public long round() {
        long before = wakes;
        frame.run();
        frames++;
        return wakes - before;
      }

      @Override
      public void finish() {
        double seconds = (double) frames / FRAMES_PER_SECOND;
        double expected = sleepers * seconds / ((SHORTEST + LONGEST) / 2);
        Trial.expectAbout(expected, (double) wakes, 0.02 * expected + 4 * Math.sqrt(expected));
      }
    };
  }
}
