package dev.coyield.examples.bank;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Draws the length of a queue over time, in text. */
final class QueueChart {
  private QueueChart() {}

  /** Each sample is a column, and each customer a row. */
  static String draw(List<Integer> samples, int samplesPerHour) {
    StringBuilder chart = new StringBuilder();
    for (int row = Collections.max(samples); row > 0; row--) {
      StringBuilder line = new StringBuilder(String.format(Locale.ROOT, "%3d |", row));
      for (int length : samples) {
        line.append(length >= row ? '#' : ' ');
      }
      chart.append(line.toString().stripTrailing()).append('\n');
    }
    chart.append("    +").append("-".repeat(samples.size())).append("\n     ");
    for (int hour = 0; hour * samplesPerHour < samples.size(); hour++) {
      chart.append(String.format(Locale.ROOT, "%-" + samplesPerHour + "d", hour));
    }
    return chart.append("hours\n").toString();
  }
}
