package dev.coyield.benchmarks;

import dev.coyield.benchmarks.workloads.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures one figure, by its workload's {@link Method}. */
final class Meter {
  private final Workload workload;
  private final String contender;

  private final int size;
  private final Method.Effort effort;
  private final List<Double> samples = new ArrayList<>();
  private final List<Double> bytes = new ArrayList<>();

  Meter(Workload workload, String contender) {
    this.workload = workload;
    this.contender = contender;

    this.size = workload.size;
    this.effort = workload.method.effort;
  }

  /** Measures in one more JVM. */
  void runOneJvm() throws RunnerException {
    switch (workload.method) {
      case LIGHT, FRAME, LONG_FRAME, MODEL, CROWD, SLEEPERS -> timeRounds();
      case HEAP -> weigh();
      case PROCESS, DAEMON -> timeBuilds();
    }
  }

  Figure figure() {
    return new Figure(
        workload,
        contender,
        samples.stream().map(sample -> sample / workload.method.unitSize).toList(),
        bytes.isEmpty() ? Double.NaN : Figure.median(bytes));
  }

  private void timeRounds() throws RunnerException {
    ChainedOptionsBuilder options =
        options(TimeBenchmark.class)
            .jvmArgsAppend(
                "-XX:+AlwaysPreTouch") // Or those who allocate would pay for page faults.
            .warmupIterations(effort.warmUps())
            .warmupTime(TimeValue.milliseconds(effort.iterationMillis()))
            .measurementTime(TimeValue.milliseconds(effort.iterationMillis()))
            .addProfiler(GCProfiler.class);
    List<Double> costs = new ArrayList<>();
    for (IterationResult iteration : run(options)) {
      double perRound = score(iteration, "operations") / score(iteration, "rounds");
      costs.add(iteration.getPrimaryResult().getScore() / perRound);
      bytes.add(score(iteration, "gc.alloc.rate.norm") / perRound);
    }
    samples.add(Figure.median(costs));
  }

  private void weigh() throws RunnerException {
    for (IterationResult iteration : run(options(HeapBenchmark.class).warmupIterations(0))) {
      samples.add(score(iteration, "retained") / size);
    }
  }

  private void timeBuilds() {
    Trial trial = workload.setUp(contender, size);
    for (int round = -effort.warmUps(); round < effort.iterations(); round++) {
      trial.prepare();
      long start = System.nanoTime();
      trial.round();
      if (round >= 0) {
        samples.add((double) (System.nanoTime() - start));
      }
    }
    trial.finish();
  }

  private ChainedOptionsBuilder options(Class<?> benchmark) {
    List<String> flags = new ArrayList<>();
    flags.add("-XX:+UseG1GC"); // The default, except on the smallest machines.
    flags.add("-Xms" + effort.heapMegabytes() + "m");
    flags.add("-Xmx" + 2 * effort.heapMegabytes() + "m");
    flags.add("-Xss64m"); // For Kotlin's walks of the deep tree.
    flags.add("--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED");
    if (Runtime.version().feature() >= 23) {
      flags.add("--sun-misc-unsafe-memory-access=allow"); // JMH uses it.
    }
    return new OptionsBuilder()
        .include(benchmark.getName())
        .param("workload", workload.name())
        .param("contender", contender)
        .param("size", Integer.toString(size))
        .forks(1)
        .measurementIterations(effort.iterations())
        .jvmArgs(flags.toArray(String[]::new))
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  private static List<IterationResult> run(ChainedOptionsBuilder options) throws RunnerException {
    return new Runner(options.build())
        .runSingle().getBenchmarkResults().stream()
            .flatMap(jvm -> jvm.getIterationResults().stream())
            .toList();
  }

  private static double score(IterationResult iteration, String name) {
    return Objects.requireNonNull(iteration.getSecondaryResults().get(name), name).getScore();
  }
}
