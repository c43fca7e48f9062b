package dev.coyield.processor.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int least, int most) {
    return least + below(most - least + 1);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  <T> T pick(List<T> options) {
    return options.get(below(options.size()));
  }

  String pick(String... options) {
    return options[below(options.length)];
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> result = new ArrayList<>();
    for (T item : items) {
      result.add(below(result.size() + 1), item);
    }
    return result;
  }

  <T> Choice<T> choice() {
    return new Choice<>();
  }

  /** A weighted choice that evaluates only the option it takes. */
  final class Choice<T> {
    private int total;
    private Supplier<T> taken;

    Choice<T> or(int weight, Supplier<T> option) {
      total += weight;
      if (weight > 0 && below(total) < weight) {
        taken = option;
      }
      return this;
    }

    T take() {
      return taken.get();
    }
  }
}
