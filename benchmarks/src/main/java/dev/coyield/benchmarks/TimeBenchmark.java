package dev.coyield.benchmarks;

import dev.coyield.benchmarks.workloads.Trial;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Times the rounds of one trial. JMH gives each a JVM of its own, so none disturbs another. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls the set-up.
public class TimeBenchmark {
  /** The name of a {@link Workload}. */
  @Param("FRAMES")
  public String workload;

  /** The name of one of its contenders. */
  @Param(Contender.COYIELD)
  public String contender;

  /** The size to run it at. */
  @Param("100000")
  public int size;

  private Trial trial;

  /** What an iteration has done. JMH reports each field. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Tally {
    /** How many rounds it has run. */
    public long rounds;

    /** How many operations those were. */
    public long operations;
  }

  /** Sets the trial up, and makes its objects old, as they are in a program that runs for long. */
  @Setup
  public void setUp() {
    trial = Workload.valueOf(workload).setUp(contender, size);
    System.gc();
  }

  /** Prepares a round. Rounds are long enough for JMH to time each by itself. */
  @Setup(Level.Invocation)
  public void prepare() {
    trial.prepare();
  }

  /** Runs a round. */
  @Benchmark
  @BenchmarkMode(Mode.AverageTime)
  @OutputTimeUnit(TimeUnit.NANOSECONDS)
  public void round(Tally tally) {

    tally.operations += trial.round();

    tally.rounds++;
  }

  /** Checks that the work was done. */
  @TearDown
  public void finish() {
    trial.finish();
  }
}
