package dev.coyield.snapshot;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RadixSortTest {
  @Test
  void agreesWithAStableSortForKeysOfAnySpread() {
    Random random = new Random(1);
    for (int shift = 0; shift < Long.SIZE; shift++) {
      for (int size : new int[] {0, 1, 2, 300}) {
        int narrowing = shift;
        long base = random.nextLong();
        long[] keys = random.longs(size).map(key -> base + (key >> narrowing)).toArray();
        int[] expected =
            IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingLong(index -> keys[index]))
                .mapToInt(index -> index)
                .toArray();
        assertArrayEquals(expected, RadixSort.orderOf(keys));
      }
    }
  }
}
