package dev.coyield.benchmarks;

import static dev.coyield.benchmarks.Contender.COYIELD;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/**
 * A bound that coyield is meant to keep.
 *
 * @param what the quantity that is bounded
 * @param isMinimum whether more is better
 * @param bound the least or the most that meets the target
 * @param unit what follows the numbers
 * @param measured finds the quantity, unless the run left it out
 */
record Target(
    String what,
    boolean isMinimum,
    double bound,
    String unit,
    Function<Results, Optional<Double>> measured) {

  static final List<Target> ALL =
      List.of(
          speedInEveryRun(Workload.ACTORS, 4, "libGDX Actions"),
          speedInEveryRun(Workload.THRONG, 4, "libGDX Actions"),
          cost(Workload.THRONG, 4, "arrays by hand"),
          cost(Workload.FRAMES, 3, "bare list of iterators"),
          noGarbage(Workload.FRAMES),
          cost(Workload.MIXED, 1, "bare list of iterators"),
          noGarbage(Workload.MIXED),
          speed(Workload.SLEEPERS, 2, "PriorityQueue"),
          noGarbage(Workload.SLEEPERS),
          new Target("heap", false, 128, " B", own(Workload.HEAP, Figure::value)),
          speed(Workload.BANK, 25, "SimPy"),
          cost(Workload.ROLLBACK, 20, "hand-written copies"),
          speed(Workload.BYTES, 5, "Java serialisation"),
          cost(Workload.PRIMITIVE, 1.2, "hand-written iterator"),
          cost(Workload.KEPT, 1.2, "hand-written iterator"),
          noGarbage(Workload.PRIMITIVE),
          speed(Workload.PIPELINE, 1, "Kotlin Flow"),
          noGarbage(Workload.PIPELINE),
          cost(Workload.COMPILE, 1.35, Contender.REPLAY),
          cost(Workload.SPARSE, 1.1, Contender.REPLAY),
          cost(Workload.PLAIN, 1.05, Contender.IDLE),
          new Target(
              "edit: time added",
              false,
              0.5,
              " s",
              against(
                  Workload.EDIT,
                  Contender.NO_PROCESSOR,
                  (ours, peer) -> ours.value() - peer.value())));

  boolean isMetBy(double value) {
    return isMinimum ? value >= bound : value <= bound;
  }

  private static Target cost(Workload workload, double most, String name) {
    return new Target(
        workload.id() + ": time against " + name,
        false,
        most,
        "×",
        against(workload, name, (ours, peer) -> ours.value() / peer.value()));
  }

  private static Target speed(Workload workload, double least, String name) {
    return new Target(
        workload.id() + ": speed against " + name,
        true,
        least,
        "×",
        against(workload, name, (ours, peer) -> peer.value() / ours.value()));
  }

  private static Target speedInEveryRun(Workload workload, double least, String name) {
    return new Target(
        workload.id() + ": our worst run against the best of " + name,
        true,
        least,
        "×",
        against(workload, name, (ours, peer) -> peer.least() / ours.most()));
  }

  private static Target noGarbage(Workload workload) {
    return new Target(
        workload.id() + ": garbage",
        false,
        0,
        " B",
        own(workload, figure -> Math.rint(figure.bytes())));
  }

  private static Function<Results, Optional<Double>> own(
      Workload workload, ToDoubleFunction<Figure> quantity) {
    return results -> results.find(workload, COYIELD).map(quantity::applyAsDouble);
  }

  private static Function<Results, Optional<Double>> against(
      Workload workload, String name, ToDoubleBiFunction<Figure, Figure> quantity) {
    return results ->
        results
            .find(workload, name)
            .flatMap(
                peer -> own(workload, ours -> quantity.applyAsDouble(ours, peer)).apply(results));
  }
}
