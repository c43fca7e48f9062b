package dev.coyield.benchmarks;

/** How a workload is measured. */
enum Method {
  /** Time, for work that is quick to set up. */
  LIGHT("ns", 1, new Effort(2, 24, 4, 150, 512), new Effort(1, 8, 2, 400, 512)),
  /** Time, for whole frames. */
  FRAME("µs", 1e3, new Effort(4, 12, 4, 250, 512), new Effort(1, 6, 3, 1000, 512)),
  /** Time, for frames of many routines. */
  CROWD("ns", 1, new Effort(2, 8, 4, 175, 1024), new Effort(1, 4, 2, 400, 2048)),
  /** Time, for millions of sleepers. */
  SLEEPERS("ns", 1, new Effort(1, 8, 4, 350, 1536), new Effort(1, 4, 2, 700, 4096)),
  /** What stays on the heap after a full collection. */
  HEAP("B", 1, new Effort(1, 0, 1, 0, 1024), new Effort(1, 0, 1, 0, 2048)),
  /** The time of a whole process, from its start to its end. */
  PROCESS("s", 1e9, new Effort(3, 0, 1, 0, 0), new Effort(1, 0, 1, 0, 0)),
  /** The time of a command that a daemon serves. */
  DAEMON("s", 1e9, new Effort(1, 20, 11, 0, 0), new Effort(1, 20, 11, 0, 0));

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
  private final Effort atSize;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Effort atTenTimes;

  Method(String unit, double unitSize, Effort atSize, Effort atTenTimes) {
    this.unit = unit;
    this.unitSize = unitSize;
    this.atSize = atSize;
    this.atTenTimes = atTenTimes;
  }

  Effort effort(int scale) {
    return scale == 1 ? atSize : atTenTimes;
  }

  /** How many rounds show that a trial works. */
  int roundsToCheck() {
    return switch (this) {
      case HEAP -> 0;
      case PROCESS, DAEMON -> 1;
      default -> 200;
    };
  }

  boolean isBuild() {
    return this == PROCESS || this == DAEMON;
  }

  boolean hasFrames() {
    return this == CROWD || this == SLEEPERS;
  }
}
