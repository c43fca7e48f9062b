package dev.coyield.benchmarks.workloads;

import dev.coyield.AsyncGenerator;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * Sums numbers that pass through three stages, none of which has to wait. They are boxed
 * beforehand.
 */
public final class Pipeline {
  private Pipeline() {}

  /** Three generators that could wait. */
  public static Trial coyield(int count) {
    Integer[] numbers = numbers(count);
    Scheduler scheduler = new Scheduler();
    return summing(
        count, () -> scheduler.start(sum(positive(mirrored(all(numbers), numbers)))).result());
  }

  /** Kotlin's {@code flow}, {@code map} and {@code filter}. */
  public static Trial kotlin(int count) {
    Integer[] numbers = numbers(count);
    return summing(count, () -> KotlinFlows.sum(numbers));
  }

  @Coroutine
  static AsyncGenerator<Integer> all(Integer[] numbers) {
    for (Integer number : numbers) {
      Co.emit(number);
    }
    return Co.done();
  }

  @Coroutine
  static AsyncGenerator<Integer> mirrored(AsyncGenerator<Integer> source, Integer[] numbers) {
    for (int number : Co.each(source)) {
      Co.emit(numbers[numbers.length - 1 - number]);
    }
    return Co.done();
  }

  @Coroutine
  static AsyncGenerator<Integer> positive(AsyncGenerator<Integer> source) {
    for (Integer number : Co.each(source)) {
      if (number > 0) {
        Co.emit(number);
      }
    }
    return Co.done();
  }

  @Coroutine
  static Routine<Long> sum(AsyncGenerator<Integer> source) {
    long sum = 0;
    for (int number : Co.each(source)) {
      sum += number;
    }
    return Co.result(sum);
  }

  private static Integer[] numbers(int count) {
    Integer[] numbers = new Integer[count];
    Arrays.setAll(numbers, i -> i);
    return numbers;
  }

  private static Trial summing(int count, LongSupplier sum) {
    return () -> {
      Trial.expect(count * (count - 1L) / 2, sum.getAsLong());
      return count;
    };
  }
}
