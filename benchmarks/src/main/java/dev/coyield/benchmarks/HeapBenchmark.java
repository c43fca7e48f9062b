package dev.coyield.benchmarks;

import dev.coyield.benchmarks.workloads.Trial;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Weighs a trial: the scheduler, and everything that it holds. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class HeapBenchmark {
  /** Enough for the JIT, whose frames make a virtual thread smaller than interpreted ones do. */
  private static final int WARM_UP_SIZE = 100_000;

  /** The name of a {@link Workload}. */
  @Param("HEAP")
  public String workload;

  /** The name of one of its contenders. */
  @Param(Contender.COYIELD)
  public String contender;

  /** The size to run it at. */
  @Param("100000")
  public int size;

  /** The result, which JMH reports. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Weight {
    /** By how many bytes the heap has grown. */
    public long retained;
  }

  /** Sets the trial up between two full collections, after another has warmed the JVM up. */
  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  public void weigh(Weight weight) {
    Workload.valueOf(workload).setUp(contender, WARM_UP_SIZE);
    long before = liveBytes();
    Trial trial = Workload.valueOf(workload).setUp(contender, size);
    try {
      weight.retained = liveBytes() - before;
    } finally {
      Reference.reachabilityFence(trial);
    }
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
