package dev.coyield.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fibers of a {@link TimerWheel} that are due, by deadline and then by ticket. Unlike {@link
 * Arrays#sort}, it keeps its buffers and moves only indices, so a frame makes no garbage.
 */
final class DueTimers {
  /** In the order of adding. One that has been taken or removed leaves a null. */
  private @Nullable Fiber[] fibers = new Fiber[0];

  private int[] order = new int[0];
  private int[] spare = new int[0];
  private int size;

  /** How many entries of {@link #order} are used up. */
  private int taken;

  private int remaining;

  boolean isEmpty() {
    return remaining == 0;
  }

  /** Adds a fiber. Call {@link #sort} before taking any. */
  void add(Fiber fiber) {
    if (size == fibers.length) {
      int capacity = Math.max(16, 2 * size);
      fibers = Arrays.copyOf(fibers, capacity);
      order = new int[capacity];
      spare = new int[capacity / 2];
    }
    fiber.timerIndex = ~size;
    fibers[size++] = fiber;
    remaining++;
  }

  void remove(Fiber fiber) {
    fibers[~fiber.timerIndex] = null;
    if (--remaining == 0) {
      size = 0;
    }
  }

  @Nullable Fiber first() {
    for (; remaining > 0; taken++) {
      Fiber fiber = fibers[order[taken]];
      if (fiber != null) {
        return fiber;
      }
    }
    return null;
  }

  void sort() {
    int count = 0;
    for (int i = 0; i < size; i++) {
      if (fibers[i] != null) {
        order[count++] = i;
      }
    }
    taken = 0;
    sort(0, count);
  }

  /** A merge sort that compares little when the input is in order, or in reverse. */
  private void sort(int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(from, middle);
    sort(middle, to);
    if (precedes(order[middle - 1], order[middle])) {
      return;
    }
    boolean reversed = precedes(order[to - 1], order[from]);
    int leftSize = middle - from;
    System.arraycopy(order, from, spare, 0, leftSize);
    for (int left = 0, right = middle, out = from; left < leftSize; out++) {
      boolean takeLeft = right == to || (!reversed && precedes(spare[left], order[right]));
      order[out] = takeLeft ? spare[left++] : order[right++];
    }
  }

  @SuppressWarnings("NullAway") // Only indices of fibers are sorted.
  private boolean precedes(int first, int second) {
    Fiber a = fibers[first];
    Fiber b = fibers[second];
    return a.due != b.due ? a.due < b.due : a.ticket < b.ticket;
  }
}
