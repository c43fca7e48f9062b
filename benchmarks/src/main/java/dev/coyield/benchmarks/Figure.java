package dev.coyield.benchmarks;

import java.util.List;

/**
 * What was measured for one contender . What does not apply is NaN.
 *
 * @param workload what it did
 * @param contender who did it
 * @param samples the cost in each JVM or build, in the unit of the workload's method
 * @param bytes what an operation allocates
 */
record Figure(Workload workload, String contender, List<Double> samples, double bytes) {

  Figure {
    samples = samples.stream().sorted().toList();
  }

  double value() {
    return median(samples);
  }

  /** The value with its unit. */
  String cost() {
    return Tables.number(value()) + " " + workload.method.unit;
  }

  /** The same with its range, unless it was measured once. */
  String costAndRange() {
    return samples.size() == 1
        ? cost()
        : "%s (%s–%s)".formatted(cost(), Tables.number(least()), Tables.number(most()));
  }

  double least() {
    return samples.get(0);
  }

  double most() {
    return samples.get(samples.size() - 1);
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
