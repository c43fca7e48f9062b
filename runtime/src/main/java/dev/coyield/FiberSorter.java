package dev.coyield;

import java.util.Arrays;

/**
 * Sorts fibers by deadline and then by ticket. Unlike {@link Arrays#sort}, it keeps its buffers and
 * moves only indices, so a frame makes no garbage and little work for the collector.
 */
final class FiberSorter {
  private Fiber[] fibers = new Fiber[0];
  private int[] order = new int[0];
  private int[] spare = new int[0];
  private int size;

  void add(Fiber fiber) {
    if (size == fibers.length) {
      int capacity = Math.max(16, 2 * size);
      fibers = Arrays.copyOf(fibers, capacity);
      order = Arrays.copyOf(order, capacity);
      spare = new int[capacity / 2];
    }
    order[size] = size;
    fibers[size++] = fiber;
  }

  /** Moves the fibers, in order, to the end of a list. */
  void drainSorted(Node into) {
    sort(0, size);
    for (int i = 0; i < size; i++) {
      into.addBefore(fibers[order[i]]);
    }
    Arrays.fill(fibers, 0, size, null);
    size = 0;
  }

  /** A merge sort, which takes linear time on what is already in order. */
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
    int leftSize = middle - from;
    System.arraycopy(order, from, spare, 0, leftSize);
    for (int left = 0, right = middle, out = from; left < leftSize; out++) {
      boolean takeLeft = right == to || precedes(spare[left], order[right]);
      order[out] = takeLeft ? spare[left++] : order[right++];
    }
  }

  private boolean precedes(int first, int second) {
    Fiber a = fibers[first];
    Fiber b = fibers[second];
    return a.due != b.due ? a.due < b.due : a.ticket < b.ticket;
  }
}
