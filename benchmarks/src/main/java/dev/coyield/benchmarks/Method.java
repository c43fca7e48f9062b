package dev.coyield.benchmarks;

/** How a workload is measured. */
enum Method {
  /** Time, for work that is quick to set up. */
  LIGHT("ns", 1, new Effort(3, 16, 3, 150, 512)),
  /** Time, for whole frames. */
  FRAME("µs", 1e3, new Effort(4, 8, 3, 200, 512)),
  /** Time, for whole frames that do not fit in the caches. */
  LONG_FRAME("ms", 1e6, new Effort(3, 5, 3, 500, 512)),
  /** Time, for frames of many routines. */
  CROWD("ns", 1, new Effort(3, 6, 3, 175, 1024)),
  /** Time, for millions of sleepers. */
  SLEEPERS("ns", 1, new Effort(2, 6, 3, 350, 1536)),
  /** Time, for a simulation, of which one round may take seconds. */
  MODEL("ns", 1, new Effort(2, 1, 1, 3000, 512)),
  /** What stays on the heap after a full collection. */
  HEAP("B", 1, new Effort(1, 0, 1, 0, 1024)),
  /** The time of a whole process, from its start to its end. */
  PROCESS("s", 1e9, new Effort(3, 0, 1, 0, 0)),
  /** The time of a command that a daemon serves. */
  DAEMON("s", 1e9, new Effort(1, 12, 7, 0, 0));

  /**
   * What to spend on one figure.
   *
   * @param jvms in how many new JVMs to measure
   * @param warmUps how many iterations to leave out in each. The JIT needs up to 3 s to get to the
   *     code around a generator's loop, and the generator is four times as slow until then.
   * @param iterations how many to measure after those
   * @param iterationMillis the length of an iteration
   * @param heapMegabytes the size of the heap at the start. It may grow to twice that.
   */
  record Effort(int jvms, int warmUps, int iterations, int iterationMillis, int heapMegabytes) {}

  final String unit;

  /** How many nanoseconds, or bytes, make one {@link #unit}. */
  final double unitSize;

  @SuppressWarnings("ImmutableEnumChecker") // It is a record of numbers.
  final Effort effort;

  Method(String unit, double unitSize, Effort effort) {
    this.unit = unit;
    this.unitSize = unitSize;
    this.effort = effort;
  }

  /** How many rounds show that a trial works. */
  int roundsToCheck() {
    return switch (this) {
      case HEAP -> 0;
      case MODEL, PROCESS, DAEMON -> 1;
      default -> 200;
    };
  }
}
