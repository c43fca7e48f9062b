package dev.coyield.benchmarks;

import java.util.List;
import java.util.stream.Collectors;

/** The README's table: what a user gets, beside what they would use instead. */
final class Headline {
  private record Row(String what, Workload workload, List<String> rivals) {
    Row(String what, Workload workload, String... rivals) {
      this(what, workload, List.of(rivals));
    }
  }

  private static final List<Row> ROWS =
      List.of(
          new Row("A frame of 20,000 actors that rest and walk", Workload.ACTORS, "libGDX Actions"),
          new Row(
              "Wake one of 100,000 routines of eight classes",
              Workload.MIXED,
              "bare list of iterators",
              "kotlinx yield",
              "virtual threads"),
          new Row(
              "Wake one of 1,000,000 sleepers",
              Workload.SLEEPERS,
              "PriorityQueue",
              "kotlinx test dispatcher"),
          new Row(
              "Await a child routine",
              Workload.AWAIT,
              "Tascalate async child",
              "Tascalate suspendable child"),
          new Row(
              "An element of a generator of `Integer`",
              Workload.BOXED,
              "Kotlin sequence",
              "Tascalate"),
          new Row(
              "An element of a generator of `int`", Workload.PRIMITIVE, "hand-written iterator"),
          new Row("The same, kept in a field", Workload.KEPT, "hand-written iterator"),
          new Row("Snapshot a job and restore it", Workload.ROLLBACK, "hand-written copies"),
          new Row("Compile 500 classes, 10 with coroutines", Workload.SPARSE, "plain javac"),
          new Row("Compile 1,000 coroutines", Workload.COMPILE, "plain javac"),
          new Row(
              "Edit a coroutine and build, with Gradle", Workload.EDIT, Contender.NO_PROCESSOR));

  private Headline() {}

  static String of(Results results) {
    StringBuilder table = new StringBuilder("| | coyield | Instead |\n|---|--:|---|\n");
    for (Row row : ROWS) {
      List<Figure> figures = results.of(row.workload());
      String rivals =
          figures.stream()
              .filter(figure -> row.rivals().contains(figure.contender()))
              .map(figure -> figure.contender() + ": " + figure.cost())
              .collect(Collectors.joining("; "));
      table.append("| %s | %s | %s |\n".formatted(row.what(), figures.get(0).cost(), rivals));
    }
    return table.toString();
  }
}
