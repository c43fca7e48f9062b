package dev.coyield.benchmarks;

import dev.coyield.benchmarks.workloads.Trial;
import java.util.function.IntFunction;

/**
 * One way to do a workload.
 *
 * @param name what the report calls it
 * @param sinceJdk the oldest JDK that it runs on
 * @param factory sets the work up at a size
 */
record Contender(String name, int sinceJdk, IntFunction<Trial> factory) {
  static final String COYIELD = "coyield";
  static final String REPLAY = "only writing the sources";

  Contender(String name, IntFunction<Trial> factory) {
    this(name, 17, factory);
  }

  boolean runsHere() {
    return Runtime.version().feature() >= sinceJdk;
  }
}
