package dev.coyield.benchmarks;

import static dev.coyield.benchmarks.Contender.COYIELD;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
          speed("A frame of actors", Workload.ACTORS, 4, "libGDX Actions"),
          cost("Generator of int", Workload.PRIMITIVE, 1.2, "hand-written iterator"),
          cost("Generator of int, kept", Workload.KEPT, 1.2, "hand-written iterator"),
          noGarbage("Generator of int", Workload.PRIMITIVE),
          speed("Generator of Integer", Workload.BOXED, 5, "Tascalate"),
          speed("Generator of Integer", Workload.BOXED, 1.5, "Kotlin sequence"),
          speed("Balanced tree", Workload.BALANCED, 2, "Kotlin suspend recursion"),
          speed("Deep tree", Workload.DEEP, 2, "Kotlin suspend recursion"),
          new Target(
              "Deep tree: time against the balanced tree",
              false,
              2,
              "×",
              ratio(Workload.DEEP, COYIELD, Workload.BALANCED, COYIELD, 1)),
          cost("Every frame, one class", Workload.FRAMES, 4, "bare list of iterators"),
          speed("Every frame, one class", Workload.FRAMES, 10, "kotlinx yield"),
          noGarbage("Every frame, one class", Workload.FRAMES),
          cost("Every frame, eight classes", Workload.MIXED, 1, "bare list of iterators"),
          noGarbage("Every frame, eight classes", Workload.MIXED),
          speed("Sleepers", Workload.SLEEPERS, 2, "PriorityQueue"),
          speed("Sleepers", Workload.SLEEPERS, 10, "kotlinx test dispatcher"),
          noGarbage("Sleepers", Workload.SLEEPERS),
          new Target("Heap for each sleeper", false, 128, " B", own(Workload.HEAP, Figure::value)),
          speed("Start, await and finish", Workload.LIFECYCLE, 3, "kotlinx awaitFrame"),
          speed("Start, await and finish", Workload.LIFECYCLE, 3, "kotlinx yield"),
          speed("Stop a sleeper", Workload.STOP, 3, "kotlinx"),
          speed("Await a child", Workload.AWAIT, 5, "Tascalate async child"),
          speed("Await a child", Workload.AWAIT, 5, "Tascalate suspendable child"),
          cost("Snapshot and restore", Workload.ROLLBACK, 30, "hand-written copies"),
          cost("Compile 1,000 coroutines", Workload.COMPILE, 4, "plain javac"),
          compiling("Compile 1,000 coroutines", Workload.COMPILE, 1, 1.35),
          compiling("Compile 10,000 coroutines", Workload.COMPILE, 10, 1.35),
          compiling("Compile 500 classes, 10 with coroutines", Workload.SPARSE, 1, 1.1),
          compiling("Compile 5,000 classes, 100 with coroutines", Workload.SPARSE, 10, 1.1),
          new Target("An edit under Gradle: time added", false, 0.5, " s", Target::addedToAnEdit));

  boolean isMetBy(double value) {
    return isMinimum ? value >= bound : value <= bound;
  }

  private static Optional<Double> addedToAnEdit(Results results) {
    return results
        .find(Workload.EDIT, Contender.NO_PROCESSOR, 1)
        .flatMap(plain -> own(Workload.EDIT, ours -> ours.value() - plain.value()).apply(results));
  }

  private static Target cost(String what, Workload workload, double most, String peer) {
    return new Target(
        what + ": time against " + peer,
        false,
        most,
        "×",
        ratio(workload, COYIELD, workload, peer, 1));
  }

  private static Target compiling(String what, Workload workload, int scale, double most) {
    return new Target(
        what + ": time against " + Contender.REPLAY,
        false,
        most,
        "×",
        ratio(workload, COYIELD, workload, Contender.REPLAY, scale));
  }

  private static Target speed(String what, Workload workload, double least, String peer) {
    return new Target(
        what + ": speed against " + peer,
        true,
        least,
        "×",
        ratio(workload, peer, workload, COYIELD, 1));
  }

  private static Target noGarbage(String what, Workload workload) {
    return new Target(
        what + ": garbage", false, 0, " B", own(workload, figure -> Math.rint(figure.bytes())));
  }

  private static Function<Results, Optional<Double>> own(
      Workload workload, ToDoubleFunction<Figure> quantity) {
    return results -> results.find(workload, COYIELD, 1).map(quantity::applyAsDouble);
  }

  private static Function<Results, Optional<Double>> ratio(
      Workload top, String topContender, Workload bottom, String bottomContender, int scale) {
    return results ->
        results
            .find(top, topContender, scale)
            .flatMap(
                a -> results.find(bottom, bottomContender, scale).map(b -> a.value() / b.value()));
  }
}
