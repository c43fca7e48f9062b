package dev.coyield.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Writes results as Markdown. */
final class Tables {
  private final StringBuilder text = new StringBuilder();
  private final Results results;

  private record Column(String heading, int scale, Function<Figure, String> cell) {}

  private Tables(Results results) {
    this.results = results;
  }

  static String of(Results results) {
    Tables tables = new Tables(results);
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
    List<Column> columns = columnsOf(workload);
    text.append("\n### ").append(workload.title).append("\n\n");
    List<String> headings = new ArrayList<>(List.of("`" + workload.id() + "`"));
    columns.forEach(column -> headings.add(column.heading()));
    writeRow(headings);
    text.append("|---|").append("--:|".repeat(columns.size())).append('\n');
    for (Figure row : results.of(workload)) {
      List<String> cells = new ArrayList<>(List.of(row.contender()));
      for (Column column : columns) {
        cells.add(
            results.find(workload, row.contender(), column.scale()).map(column.cell()).orElse(""));
      }
      writeRow(cells);
    }
  }

  private List<Column> columnsOf(Workload workload) {
    Method method = workload.method;
    List<Column> columns = new ArrayList<>();
    for (int scale : workload.scales()) {
      String size = "Size " + number((double) workload.size * scale);
      columns.add(new Column(size, scale, Figure::cost));
      columns.add(new Column("Ratio", scale, this::ratio));
      if (scale == 1 && method != Method.HEAP) {
        columns.add(new Column("Range", scale, f -> number(f.least()) + "–" + number(f.most())));
      }
      if (scale == 1 && method != Method.HEAP && !method.isBuild()) {
        columns.add(new Column("Garbage", scale, f -> number(Math.rint(f.bytes())) + " B"));
      }
      if (method.hasFrames()) {
        columns.add(new Column("Worst frame", scale, f -> number(f.worstFrameMillis()) + " ms"));
      }
    }
    return columns;
  }

  private String ratio(Figure figure) {
    Figure ours = results.find(figure.workload(), Contender.COYIELD, figure.scale()).orElseThrow();
    return figure.equals(ours) ? "" : number(figure.value() / ours.value()) + "×";
  }

  private void writeRow(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }
}
