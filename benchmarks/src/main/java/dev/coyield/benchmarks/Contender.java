package dev.coyield.benchmarks;

import dev.coyield.benchmarks.workloads.Trial;
import java.util.function.IntFunction;

/**
 * One way to do a workload.
 *
 * @param name what the report calls it
 * @param runsHere whether this JDK and machine have what it needs
 * @param factory sets the work up at a size
 */
record Contender(String name, boolean runsHere, IntFunction<Trial> factory) {
  static final String COYIELD = "coyield";
  static final String NO_PROCESSOR = "without the processor";
  static final String IDLE = "a processor that does nothing";
  static final String REPLAY = "only writing the sources";

  Contender(String name, IntFunction<Trial> factory) {
    this(name, true, factory);
  }
}
