package dev.coyield.benchmarks;

import java.util.List;

/**
 * What was measured for one contender at one size. What does not apply is NaN.
 *
 * @param workload what it did
 * @param contender who did it
 * @param scale 1, or 10 for ten times the workload's size
 * @param samples the cost in each iteration, in the unit of the workload's method
 * @param bytes what an operation allocates
 * @param worstFrameMillis the longest frame of all that were measured
 */
record Figure(
    Workload workload,
    String contender,
    int scale,
    List<Double> samples,
    double bytes,
    double worstFrameMillis) {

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
