package dev.coyield.snapshot;

import dev.coyield.engine.Stateful;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the objects that a serialiser writes: the array of numbers, twice, and then the others.
 * Each value has a number, which is a link's index or else says what to expect.
 */
final class ArraySink implements Sink {
  static final long NULL = -1;
  static final int FIRST_OBJECT = 2;

  private static final List<Class<?>> PLAIN =
      List.of(
          String.class,
          Integer.class,
          Double.class,
          Boolean.class,
          Long.class,
          Float.class,
          Character.class,
          Byte.class,
          Short.class);

  /** A snapshot's own copy of an array of primitives, which unlike the user's never changes. */
  record Block(Object array) {}

  private static final int BLOCK = PLAIN.size() + 1;
  private static final int CONDITION = BLOCK + 1;

  private final List<@Nullable Object> objects = new ArrayList<>(Arrays.asList(null, null));
  private long[] numbers = new long[64];
  private int size;

  /** A serialiser that gives the two arrays back as two has not kept references. */
  @Nullable Object[] finish() {
    long[] all = Arrays.copyOf(numbers, size + 1);
    all[size] = checksum(all);
    objects.set(0, all);
    objects.set(1, all);
    return objects.toArray();
  }

  /** Covers all the numbers but the last, which is where it is stored. */
  static long checksum(long[] numbers) {
    long sum = numbers.length;
    for (int i = 0; i < numbers.length - 1; i++) {
      sum = Long.rotateLeft(sum, 7) + numbers[i] * 0x9E3779B97F4A7C15L;
    }
    return sum;
  }

  @Override
  public void number(long number) {
    if (size == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * size);
    }
    numbers[size++] = number;
  }

  @Override
  public void real(double number) {
    number(Double.doubleToLongBits(number));
  }

  @Override
  public void value(@Nullable Object value) {
    if (value == null || value instanceof Item) {
      number(value instanceof Item link ? link.index : NULL);
    } else {
      Object object = value instanceof Block block ? block.array() : value;
      number(fingerprint(object, object != value));
      objects.add(object);
    }
  }

  /**
   * Returns a number below -1. Its high half says what kind of plain value this is, or 0 for any
   * other object, and its low half is a hash that is the same on every JVM.
   */
  static long fingerprint(@Nullable Object value, boolean isBlock) {
    int kind = value == null ? 0 : PLAIN.indexOf(value.getClass()) + 1;
    int hash = value == null || kind == 0 ? 0 : value.hashCode();
    if (isBlock && Containers.isPrimitiveArray(value)) {
      kind = BLOCK;
      hash = Arrays.deepHashCode(new @Nullable Object[] {value});
    } else if (value instanceof Stateful condition) {
      kind = CONDITION;
      hash = String.valueOf(condition.save()[1]).hashCode();
    }
    return Long.MIN_VALUE | ((long) kind << Integer.SIZE) | (hash & 0xFFFFFFFFL);
  }

  static int kindOf(long fingerprint) {
    return (int) (fingerprint >>> Integer.SIZE) & Integer.MAX_VALUE;
  }

  static boolean isBlock(long fingerprint) {
    return kindOf(fingerprint) == BLOCK;
  }
}
