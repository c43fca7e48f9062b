package dev.coyield.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Brings the fibers of a {@link FrameQueue} into the cache just before they run, and has no other
 * effect. A crowd whose order keeps changing lies all over the heap, so a walk of its list is one
 * cache miss after another. With a copy of that order in an array, the misses overlap.
 */
final class Lookahead {
  private static final int BATCH = 32;
  private static final int CROWD = 2048;
  private static final int CALM_FRAMES_TO_END = 60;

  /** This frame's fibers, which those of the next frame overwrite from the front. */
  private @Nullable Fiber[] order = new Fiber[CROWD];

  private int due;
  private int stepped;
  private int joined;
  private int calmFrames;

  /** Keeps the JIT from dropping the reads. */
  @SuppressWarnings("UnusedVariable")
  private long read;

  /**
   * Returns the one to use after a frame in which so many fibers ran, and so many of those left the
   * list. A small or steady crowd is faster with none.
   */
  static @Nullable Lookahead after(long ran, int left, @Nullable Lookahead used) {
    boolean pays = ran >= CROWD && left >= ran / 256;
    if (used == null) {
      return pays ? new Lookahead() : null;
    }
    Arrays.fill(used.order, used.joined, Math.max(used.joined, used.due), null);
    used.calmFrames = pays ? 0 : used.calmFrames + 1;
    return used.calmFrames < CALM_FRAMES_TO_END ? used : null;
  }

  void beginFrame() {
    due = joined;
    joined = 0;
    stepped = 0;
  }

  void joined(Fiber fiber) {
    if (joined == order.length) {
      order = Arrays.copyOf(order, 2 * joined);
    }
    order[joined++] = fiber;
  }

  @SuppressWarnings("NullAway") // Every cell below due is filled.
  void beforeStep() {
    if (stepped++ % BATCH == 0) {
      long sum = 0;
      for (int i = stepped; i < Math.min(due, stepped + BATCH); i++) {
        sum += order[i].touch();
      }
      read = sum;
    }
  }
}
