package dev.coyield.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes results as Markdown. */
final class Tables {
  private final StringBuilder text = new StringBuilder();
  private final Results results;

  private Tables(Results results) {
    this.results = results;
  }

  static String of(Results results) {
    Tables tables = new Tables(results);
    tables.text.append("\n| Workload | coyield | Garbage | Instead |\n|---|--:|--:|---|\n");
    results.workloads().forEach(tables::writeWorkload);
    return tables.text.toString();
  }

  /** How the figures stand against the targets. This is for whoever tunes, and is not published. */
  static String targets(Results results) {
    Tables tables = new Tables(results);
    tables.writeTargets();
    return tables.text.toString();
  }

  /** Rounds to three digits. */
  static String number(double value) {
    return new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(BigDecimal.valueOf(value).round(new MathContext(3)));
  }

  private void writeTargets() {
    text.append("\n### Targets\n\n| | Target | Measured | |\n|---|--:|--:|---|\n");
    for (Target target : Target.ALL) {
      target.measured().apply(results).ifPresent(value -> writeTarget(target, value));
    }
  }

  private void writeTarget(Target target, double value) {
    writeRow(
        List.of(
            target.what(),
            (target.isMinimum() ? "≥ " : "≤ ") + number(target.bound()) + target.unit(),
            number(value) + target.unit(),
            target.isMetBy(value) ? "met" : "**missed**"));
  }

  private void writeWorkload(Workload workload) {
    List<Figure> figures = results.of(workload);

    Figure ours = figures.get(0);
    writeRow(
        List.of(
            "`" + workload.id() + "`: " + workload.title,
            ours.costAndRange(),
            Double.isNaN(ours.bytes()) ? "" : number(Math.rint(ours.bytes())) + " B",
            list(figures.subList(1, figures.size()))));
  }

  static String list(List<Figure> peers) {
    return peers.stream()
        .map(peer -> peer.contender() + ": " + peer.costAndRange())
        .collect(Collectors.joining("<br>"));
  }

  private void writeRow(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }
}
