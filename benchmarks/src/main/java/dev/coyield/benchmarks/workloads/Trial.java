package dev.coyield.benchmarks.workloads;

/** One contender's work at one size, ready to run. It fails if it does not do the whole work. */
public interface Trial {
  /** Does one round of the work, and returns how many operations that was. */
  long round();

  /** Gets ready for the next round. This is not timed. */
  default void prepare() {}

  /** Checks what was too slow to check in each round, and cleans up. */
  default void finish() {}

  /** Fails the run unless a contender has the right result. */
  static void expect(long expected, long actual) {
    if (actual != expected) {
      throw new IllegalStateException("The result is " + actual + " instead of " + expected + ".");
    }
  }

  /** Fails the run unless a result is within {@code tolerance} of the right one. */
  static void expectAbout(double expected, double actual, double tolerance) {
    if (Math.abs(actual - expected) > tolerance) {
      throw new IllegalStateException("The result " + actual + " is not about " + expected + ".");
    }
  }
}
