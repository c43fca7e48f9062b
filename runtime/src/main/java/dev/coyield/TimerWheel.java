package dev.coyield;

import org.jspecify.annotations.Nullable;

/**
 * Fibers that sleep until their {@code due}, in any unit. Adding and removing take constant time,
 * and a sleeper costs nothing until its slot comes up.
 *
 * <p>Each level is a ring of 64 slots that are 8 times as wide as those of the level below. A fiber
 * lies in the finest level that reaches its deadline. When time enters a slot, those in it that are
 * not due yet move to a finer level. Those that are due are sorted, so the order is exact.
 */
final class TimerWheel {
  /** The {@link Fiber#timerIndex} of a fiber that is in no wheel. */
  static final int ABSENT = Integer.MIN_VALUE;

  private static final int SLOT_BITS = 6;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final int LEVEL_BITS = 3;
  private static final int LEVELS = 20;

  /** The slot of those whose deadline had come when they were added. */
  private static final int OVERDUE = LEVELS * SLOTS;

  private final TimerSlots slots = new TimerSlots(OVERDUE + 1);

  /** For each level, the slots that may hold a fiber. Removing one does not clear a bit. */
  private final long[] occupied = new long[LEVELS];

  private final DueTimers expired = new DueTimers();
  private long now;

  void add(Fiber fiber) {
    long due = fiber.due;
    if (due <= now) {
      slots.add(OVERDUE, fiber);
    } else if (due != Timeline.NEVER) {
      int bits = Long.SIZE - Long.numberOfLeadingZeros(due - now);
      int level = Math.max(0, (bits - SLOT_BITS + LEVEL_BITS - 1) / LEVEL_BITS);
      if (tick(due, level) - tick(now, level) == SLOTS) {
        level++;
      }
      int index = (int) tick(due, level) & (SLOTS - 1);
      occupied[level] |= 1L << index;
      slots.add(level * SLOTS + index, fiber);
    }
  }

  /** Removes a fiber, due or not. Nothing happens if it is in no wheel. */
  void remove(Fiber fiber) {
    if (fiber.timerIndex >= 0) {
      slots.remove(fiber);
    } else if (fiber.timerIndex != ABSENT) {
      expired.remove(fiber);
    }
    fiber.timerIndex = ABSENT;
  }

  /** Moves time on, and makes the fibers that are due by then available to {@link #takeDue}. */
  void expire(long time) {
    long before = now;
    now = time;
    empty(OVERDUE);
    for (int level = 0; level < LEVELS; level++) {
      long ticks = tick(time, level) - tick(before, level);
      if (ticks == 0) {
        break;
      }
      long entered =
          ticks >= SLOTS ? -1 : Long.rotateLeft((1L << ticks) - 1, (int) tick(before, level) + 1);
      long indices = occupied[level] & entered;
      occupied[level] &= ~entered;
      for (; indices != 0; indices &= indices - 1) {
        empty(level * SLOTS + Long.numberOfTrailingZeros(indices));
      }
    }
    expired.sort();
  }

  boolean hasDue() {
    return !expired.isEmpty();
  }

  /** Takes the next fiber that has expired, by deadline and then by ticket. */
  @Nullable Fiber takeDue() {
    Fiber fiber = expired.takeFirst();
    if (fiber != null) {
      fiber.timerIndex = ABSENT;
    }
    return fiber;
  }

  /** A time before which nothing more expires. It is {@code NEVER} only if nothing ever will. */
  long earliest() {
    if (!slots.isEmpty(OVERDUE)) {
      return now;
    }
    long earliest = Timeline.NEVER;
    for (int level = 0; level < LEVELS; level++) {
      while (occupied[level] != 0) {
        long current = tick(now, level);
        long first =
            current + Long.numberOfTrailingZeros(Long.rotateRight(occupied[level], (int) current));
        int index = (int) first & (SLOTS - 1);
        if (!slots.isEmpty(level * SLOTS + index)) {
          earliest = Math.min(earliest, first << (level * LEVEL_BITS));
          break;
        }
        occupied[level] &= ~(1L << index);
      }
    }
    return earliest;
  }

  private void empty(int slot) {
    while (!slots.isEmpty(slot)) {
      Fiber fiber = slots.takeAny(slot);
      if (fiber.due <= now) {
        expired.add(fiber);
      } else {
        add(fiber);
      }
    }
  }

  private static long tick(long time, int level) {
    return time >>> (level * LEVEL_BITS);
  }
}
