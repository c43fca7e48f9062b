package dev.coyield;

import java.util.Arrays;

/**
 * Fibers that sleep until their {@code due}, in any unit. Adding and removing take constant time,
 * and a sleeper costs nothing until its slot comes up.
 *
 * <p>Each level is a ring of 64 slots that are 8 times as wide as those of the level below. A fiber
 * lies in the finest level that reaches its deadline. When time enters a slot, those in it that are
 * not due yet move to a finer level. Those that are due are sorted, so the order is exact.
 */
final class TimerWheel {
  private static final int SLOT_BITS = 6;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final int LEVEL_BITS = 3;
  private static final int LEVELS = 20;

  private final Node[][] levels = new Node[LEVELS][];

  /** For each level, the slots that may hold a fiber. Fibers leave without clearing a bit. */
  private final long[] occupied = new long[LEVELS];

  private final Node overdue = new Node();
  private final FiberSorter expired = new FiberSorter();
  private long now;

  void add(Fiber fiber) {
    long due = fiber.due;
    if (due <= now) {
      overdue.addBefore(fiber);
    } else if (due != Timeline.NEVER) {
      int bits = Long.SIZE - Long.numberOfLeadingZeros(due - now);
      int level = Math.max(0, (bits - SLOT_BITS + LEVEL_BITS - 1) / LEVEL_BITS);
      if (tick(due, level) - tick(now, level) == SLOTS) {
        level++;
      }
      int index = (int) tick(due, level) & (SLOTS - 1);
      occupied[level] |= 1L << index;
      slot(level, index).addBefore(fiber);
    }
  }

  /** Moves the fibers that are due at {@code time} to a list, by deadline and then by ticket. */
  void expire(long time, Node into) {
    long before = now;
    now = time;
    empty(overdue);
    for (int level = 0; level < LEVELS; level++) {
      long ticks = tick(time, level) - tick(before, level);
      if (ticks == 0) {
        break;
      }
      long entered =
          ticks >= SLOTS ? -1 : Long.rotateLeft((1L << ticks) - 1, (int) tick(before, level) + 1);
      long slots = occupied[level] & entered;
      occupied[level] &= ~entered;
      for (; slots != 0; slots &= slots - 1) {
        empty(slot(level, Long.numberOfTrailingZeros(slots)));
      }
    }
    expired.drainSorted(into);
  }

  /** A time before which nothing is due. It is {@code NEVER} exactly when nothing ever will be. */
  long earliest() {
    if (!overdue.isAlone()) {
      return now;
    }
    long earliest = Timeline.NEVER;
    for (int level = 0; level < LEVELS; level++) {
      while (occupied[level] != 0) {
        long current = tick(now, level);
        long first =
            current + Long.numberOfTrailingZeros(Long.rotateRight(occupied[level], (int) current));
        int index = (int) first & (SLOTS - 1);
        if (!slot(level, index).isAlone()) {
          earliest = Math.min(earliest, first << (level * LEVEL_BITS));
          break;
        }
        occupied[level] &= ~(1L << index);
      }
    }
    return earliest;
  }

  private void empty(Node slot) {
    for (Node node = slot.takeFirst(); node != null; node = slot.takeFirst()) {
      Fiber fiber = (Fiber) node;
      if (fiber.due <= now) {
        expired.add(fiber);
      } else {
        add(fiber);
      }
    }
  }

  private Node slot(int level, int index) {
    Node[] slots = levels[level];
    if (slots == null) {
      slots = new Node[SLOTS];
      Arrays.setAll(slots, unused -> new Node());
      levels[level] = slots;
    }
    return slots[index];
  }

  private static long tick(long time, int level) {
    return time >>> (level * LEVEL_BITS);
  }
}
