package dev.coyield.benchmarks;

/** How a workload is measured. The efforts are chosen so that a whole run fits in 12 minutes. */
enum Method {
  /** Time, for work that is quick to set up. */
  LIGHT("ns", 1, new Effort(2, 4, 150, 512), new Effort(1, 2, 400, 512)),
  /** Time, for whole frames. */
  FRAME("µs", 1e3, new Effort(3, 4, 175, 512), new Effort(1, 3, 300, 512)),
  /** Time, for frames of many routines. */
  CROWD("ns", 1, new Effort(2, 4, 175, 1024), new Effort(1, 2, 400, 2048)),
  /** Time, for millions of sleepers. */
  SLEEPERS("ns", 1, new Effort(1, 4, 350, 1536), new Effort(1, 2, 700, 4096)),
  /** What stays on the heap after a full collection. */
  HEAP("B", 1, new Effort(1, 1, 0, 1024), new Effort(1, 1, 0, 2048)),
  /** The time of a whole process, from its start to its end. */
  PROCESS("s", 1e9, new Effort(2, 1, 0, 0), new Effort(1, 1, 0, 0));

  /**
   * What to spend on one figure.
   *
   * @param jvms in how many new JVMs to measure
   * @param iterations how many to measure in each. Those that are timed follow as many, each twice
   *     as long, to warm up.
   * @param iterationMillis the length of an iteration
   * @param heapMegabytes the size of the heap at the start. It may grow to twice that.
   */
  record Effort(int jvms, int iterations, int iterationMillis, int heapMegabytes) {}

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
      case PROCESS -> 1;
      default -> 200;
    };
  }

  boolean hasFrames() {
    return this == CROWD || this == SLEEPERS;
  }
}
