package dev.coyield.benchmarks;

import java.util.List;
import java.util.Map;

/** The README's table: what a user gets, beside what they would use instead. */
final class Headline {
  /** Each workload with the fastest peer that a user would really pick. */
  private static final List<Map.Entry<Workload, String>> ROWS =
      List.of(
          Map.entry(Workload.ACTORS, "libGDX Actions"),
          Map.entry(Workload.MIXED, "kotlinx yield"),
          Map.entry(Workload.SLEEPERS, "one-level timing wheel"),
          Map.entry(Workload.AWAIT, "kotlinx yield"),
          Map.entry(Workload.BANK, "SimPy"),
          Map.entry(Workload.BOXED, "Kotlin sequence"),
          Map.entry(Workload.PIPELINE, "Kotlin Flow"),
          Map.entry(Workload.ROLLBACK, "hand-written copies"),
          Map.entry(Workload.SPARSE, "plain javac"));

  private Headline() {}

  static String of(Results results) {
    StringBuilder table = new StringBuilder("| | coyield | Instead |\n|---|--:|---|\n");
    for (Map.Entry<Workload, String> row : ROWS) {
      Figure ours = results.of(row.getKey()).get(0);
      Figure peer = results.find(row.getKey(), row.getValue()).orElseThrow();
      table.append(
          "| %s | %s | %s |\n"
              .formatted(row.getKey().title, ours.costAndRange(), Tables.list(List.of(peer))));
    }
    return table.toString();
  }
}
