package dev.coyield.snapshot;

import java.util.Arrays;

/**
 * Sorts indexes by their keys, one byte of the key at a time. The JDK can only sort boxed indexes,
 * which took a third of the time of a snapshot and its restore.
 */
final class RadixSort {
  private static final int DIGITS = 1 << Byte.SIZE;

  private RadixSort() {}

  /** Returns the indexes of the keys, from the least key up. Equal keys keep their order. */
  static int[] orderOf(long[] keys) {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (long key : keys) {
      least = Math.min(least, key);
      most = Math.max(most, key);
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(most - least);
    int[] order = new int[keys.length];
    Arrays.setAll(order, index -> index);
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      order = sortByDigit(order, keys, least, shift);
    }
    return order;
  }

  private static int[] sortByDigit(int[] order, long[] keys, long least, int shift) {
    int[] starts = new int[DIGITS + 1];
    for (long key : keys) {
      starts[digitOf(key - least, shift) + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
      starts[digit] += starts[digit - 1];
    }
    int[] sorted = new int[order.length];
    for (int index : order) {
      sorted[starts[digitOf(keys[index] - least, shift)]++] = index;
    }
    return sorted;
  }

  private static int digitOf(long number, int shift) {
    return (int) (number >>> shift) & (DIGITS - 1);
  }
}
