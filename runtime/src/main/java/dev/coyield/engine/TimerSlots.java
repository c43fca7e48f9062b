package dev.coyield.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The slots of a {@link TimerWheel}: unordered bags of fibers, on pages of one shared array.
 *
 * <p>Linked lists would be shorter to write, but walking one is a cache miss at a time, and each
 * link that changes in an old job is work for the collector.
 */
final class TimerSlots {
  private static final int PAGE = 16;
  private static final int NONE = -1;

  /** For each slot, the cell of its last fiber. */
  private final int[] lastCell;

  /** A bit for each slot that is not empty. */
  private final long[] occupied;

  private @Nullable Fiber[] cells = new Fiber[0];
  private int[] slotOfPage = new int[0];

  /** For a page in use, the slot's last cell on the page before. For a free one, the next free. */
  private int[] pageLinks = new int[0];

  private int freePage = NONE;
  private int size;

  /** Keeps the JIT from dropping the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  TimerSlots(int slots) {
    lastCell = new int[slots];
    Arrays.fill(lastCell, NONE);
    occupied = new long[(slots + Long.SIZE - 1) / Long.SIZE];
  }

  int size() {
    return size;
  }

  boolean isEmpty(int slot) {
    return lastCell[slot] == NONE;
  }

  /** How many slots from this one on are empty, looking no further than a multiple of 64. */
  int emptyRunAt(int slot) {
    int bit = slot % Long.SIZE;
    return Math.min(
        Long.numberOfTrailingZeros(occupied[slot / Long.SIZE] >>> bit), Long.SIZE - bit);
  }

  /**
   * Reads each fiber of a slot and its top routine, so that their cache misses overlap. Without
   * this, a wake among a million sleepers takes about 1.4 times as long.
   */
  @SuppressWarnings("NullAway") // Every cell up to a slot's last is filled.
  void prefetch(int slot) {
    long sum = 0;
    for (int last = lastCell[slot]; last != NONE; last = pageLinks[last / PAGE]) {
      for (int cell = last - last % PAGE; cell <= last; cell++) {
        sum += cells[cell].touch();
      }
    }
    prefetched = sum;
  }

  /** Returns the earliest deadline in a slot. */
  @SuppressWarnings("NullAway") // Every cell up to a slot's last is filled.
  long earliestIn(int slot) {
    long earliest = Clock.NEVER;
    for (int last = lastCell[slot]; last != NONE; last = pageLinks[last / PAGE]) {
      for (int cell = last - last % PAGE; cell <= last; cell++) {
        earliest = Math.min(earliest, cells[cell].due);
      }
    }
    return earliest;
  }

  void add(int slot, Fiber fiber) {
    int cell = lastCell[slot] + 1;
    if (cell % PAGE == 0) {
      cell = addPage(slot) * PAGE;
    }
    lastCell[slot] = cell;
    put(cell, fiber);
    size++;
  }

  /** Takes any fiber out of a slot that is not empty. */
  @SuppressWarnings("NullAway") // Every cell up to a slot's last is filled.
  Fiber takeAny(int slot) {
    int cell = lastCell[slot];
    Fiber fiber = cells[cell];
    cells[cell] = null;
    size--;
    if (cell % PAGE == 0) {
      int page = cell / PAGE;
      lastCell[slot] = pageLinks[page];
      pageLinks[page] = freePage;
      freePage = page;
      if (isEmpty(slot)) {
        occupied[slot / Long.SIZE] &= ~(1L << slot);
      }
    } else {
      lastCell[slot] = cell - 1;
    }
    return fiber;
  }

  void remove(Fiber fiber) {
    int cell = fiber.timerIndex;
    Fiber last = takeAny(slotOfPage[cell / PAGE]);
    if (last != fiber) {
      put(cell, last);
    }
  }

  private void put(int cell, Fiber fiber) {
    cells[cell] = fiber;
    fiber.timerIndex = cell;
  }

  private int addPage(int slot) {
    if (freePage == NONE) {
      grow();
    }
    int page = freePage;
    freePage = pageLinks[page];
    pageLinks[page] = lastCell[slot];
    slotOfPage[page] = slot;
    occupied[slot / Long.SIZE] |= 1L << slot;
    return page;
  }

  private void grow() {
    int before = pageLinks.length;
    int pages = before + before / 4 + 4;
    cells = Arrays.copyOf(cells, pages * PAGE);
    slotOfPage = Arrays.copyOf(slotOfPage, pages);
    pageLinks = Arrays.copyOf(pageLinks, pages);
    for (int page = pages - 1; page >= before; page--) {
      pageLinks[page] = freePage;
      freePage = page;
    }
  }
}
