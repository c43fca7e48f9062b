package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/**
 * Fibers that sleep until their {@code due}, in any unit. Adding and removing take constant time,
 * and a sleeper costs nothing until its slot comes up.
 *
 * <p>Each level is a ring of slots that are 8 times as wide as those of the level below. A fiber
 * lies in the finest level that reaches its deadline. When time enters a slot, those in it that are
 * not due yet move to a finer level. Those that are due are sorted, so the order is exact.
 *
 * <p>The rings start short, to keep a scheduler small. For a crowd they are made long, so that a
 * slot holds few fibers and no frame has many to move.
 */
final class TimerWheel {
  /** The {@link Fiber#timerIndex} of a fiber that is in no wheel. */
  static final int ABSENT = Integer.MIN_VALUE;

  /** How many fibers make a crowd. */
  static final int CROWD = 4096;

  private static final int SHORT_RING_BITS = 6;
  private static final int LONG_RING_BITS = 12;
  private static final int LEVEL_BITS = 3;
  private static final int LEVELS = 20;

  /** The slot of those whose deadline had come when they were added. The rings follow it. */
  private static final int OVERDUE = 0;

  private final DueTimers expired = new DueTimers();
  private int ringBits = SHORT_RING_BITS;
  private TimerSlots slots = new TimerSlots(ringStart(LEVELS));
  private long now;

  /** A bit for each level that may have a fiber. */
  private int levelsInUse;

  void add(Fiber fiber) {
    if (slots.size() == CROWD && ringBits == SHORT_RING_BITS) {
      lengthenRings();
    }
    file(fiber);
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
    now = Math.max(now, time);
    if (slots.size() == 0) {
      return;
    }
    empty(OVERDUE);
    for (int levels = levelsInUse; levels != 0; levels &= levels - 1) {
      int level = Integer.numberOfTrailingZeros(levels);
      long first = tick(before, level) + 1;
      long last = tick(now, level);
      if (first > last) {
        break;
      }
      int entered = (int) Math.min(last - first + 1, ringLength());
      for (int i = nextOccupied(level, first, 0, entered);
          i < entered;
          i = nextOccupied(level, first, i + 1, entered)) {
        empty(slotOf(level, first + i));
      }
    }
    expired.sort();
  }

  boolean hasDue() {
    return !expired.isEmpty();
  }

  /** The deadline of the first fiber that has expired, or {@code NEVER}. */
  long firstDue() {
    Fiber fiber = expired.first();
    return fiber == null ? Clock.NEVER : fiber.due;
  }

  /** Takes the next fiber that has expired, by deadline and then by ticket. */
  @Nullable Fiber takeDue() {
    Fiber fiber = expired.first();
    if (fiber != null) {
      remove(fiber);
    }
    return fiber;
  }

  /** Whether nothing more will ever expire. */
  boolean isEmpty() {
    return slots.size() == 0;
  }

  /**
   * The earliest deadline, or {@code NEVER}. One beyond the horizon is given as the start of its
   * slot, which saves looking through a crowd that is not due for a long time.
   */
  long earliest(long horizon) {
    long earliest = Math.min(firstDue(), slots.earliestIn(OVERDUE));
    for (int levels = levelsInUse; levels != 0; levels &= levels - 1) {
      int level = Integer.numberOfTrailingZeros(levels);
      long current = tick(now, level);
      int ahead = nextOccupied(level, current, 0, ringLength());
      long start = (current + ahead) << (level * LEVEL_BITS);
      if (ahead == ringLength()) {
        levelsInUse &= ~(1 << level);
      } else if (start < earliest) {
        earliest =
            start > horizon
                ? start
                : Math.min(earliest, slots.earliestIn(slotOf(level, current + ahead)));
      }
    }
    return earliest;
  }

  private void file(Fiber fiber) {
    long due = fiber.due;
    if (due <= now) {
      slots.add(OVERDUE, fiber);
      return;
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(due - now);
    int level = Math.max(0, (bits - ringBits + LEVEL_BITS - 1) / LEVEL_BITS);
    if (tick(due, level) - tick(now, level) == ringLength()) {
      level++;
    }
    levelsInUse |= 1 << level;
    slots.add(slotOf(level, tick(due, level)), fiber);
  }

  private void empty(int slot) {
    slots.prefetch(slot);
    while (!slots.isEmpty(slot)) {
      Fiber fiber = slots.takeAny(slot);
      if (fiber.due <= now) {
        expired.add(fiber);
      } else {
        file(fiber);
      }
    }
  }

  private void lengthenRings() {
    TimerSlots old = slots;
    int oldCount = ringStart(LEVELS);
    ringBits = LONG_RING_BITS;
    slots = new TimerSlots(ringStart(LEVELS));
    for (int slot = 0; slot < oldCount; slot++) {
      while (!old.isEmpty(slot)) {
        file(old.takeAny(slot));
      }
    }
  }

  /** The least {@code i} in a range whose tick, {@code base + i}, has a fiber; else its end. */
  private int nextOccupied(int level, long base, int from, int to) {
    int i = from;
    while (i < to) {
      int slot = slotOf(level, base + i);
      if (!slots.isEmpty(slot)) {
        return i;
      }
      i += slots.emptyRunAt(slot);
    }
    return to;
  }

  private int slotOf(int level, long tick) {
    return ringStart(level) + ((int) tick & (ringLength() - 1));
  }

  /** A ring starts and ends at a multiple of 64, so a run of empty slots never leaves it. */
  private int ringStart(int level) {
    return Long.SIZE + (level << ringBits);
  }

  private int ringLength() {
    return 1 << ringBits;
  }

  private static long tick(long time, int level) {
    return time >>> (level * LEVEL_BITS);
  }
}
