package dev.coyield.benchmarks;

import java.util.List;
import java.util.Locale;

/** Draws results as SVG: a panel of bars for each workload, two panels to a row. */
final class Chart {
  private static final int PANEL_WIDTH = 450;
  private static final int MARGIN = 16;
  private static final int LINE = 20;
  private static final int LABEL_WIDTH = 175;
  private static final int BAR_WIDTH = 190;

  /** A bar of more than this many times coyield's is cut, so that the others can still be read. */
  private static final int LONGEST_BAR = 40;

  private final StringBuilder shapes = new StringBuilder();

  private Chart() {}

  static String of(Results results) {
    Chart chart = new Chart();
    chart.text(MARGIN, MARGIN + 8, "start", "normal", "Shorter is better. A faded bar is cut off.");
    int top = MARGIN + LINE;
    int bottom = top;
    List<Workload> workloads = results.workloads();
    for (int i = 0; i < workloads.size(); i++) {
      if (i % 2 == 0) {
        top = bottom;
      }
      Workload workload = workloads.get(i);
      int left = MARGIN + i % 2 * PANEL_WIDTH;
      bottom = Math.max(bottom, chart.panel(left, top, workload, results.of(workload)));
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d"
            font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">
        <title>coyield beside its peers</title>
        <rect width="%1$d" height="%2$d" fill="white"/>
        %3$s</svg>
        """,
        2 * (PANEL_WIDTH + MARGIN),
        bottom,
        chart.shapes);
  }

  /** Draws figures of which the first is coyield's, and returns where the panel ends. */
  private int panel(int left, int top, Workload workload, List<Figure> figures) {
    int y = top + LINE;
    text(left, y, "start", "bold", workload.title.replace("`", ""));
    double slowest = figures.stream().mapToDouble(Figure::value).max().orElseThrow();
    double full = Math.min(slowest, LONGEST_BAR * figures.get(0).value());
    for (Figure figure : figures) {
      y += LINE;
      boolean ours = figure.contender().equals(Contender.COYIELD);
      String weight = ours ? "bold" : "normal";
      int width = (int) Math.ceil(BAR_WIDTH * Math.min(1, figure.value() / full));
      text(left + LABEL_WIDTH - 6, y, "end", weight, figure.contender().replace("`", ""));
      shapes.append(
          String.format(
              Locale.ROOT,
              "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>\n",
              left + LABEL_WIDTH,
              y - 11,
              width,
              ours ? "#0969da" : figure.value() > full ? "#d8dee4" : "#8c959f"));
      text(left + LABEL_WIDTH + width + 6, y, "start", weight, figure.cost());
    }
    return y + MARGIN;
  }

  private void text(int x, int y, String anchor, String weight, String words) {
    shapes.append(
        String.format(
            Locale.ROOT,
            "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" font-weight=\"%s\">%s</text>\n",
            x,
            y,
            anchor,
            weight,
            words));
  }
}
