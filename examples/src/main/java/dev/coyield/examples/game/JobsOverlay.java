package dev.coyield.examples.game;

import dev.coyield.JobInfo;
import dev.coyield.RoutineInfo;
import dev.coyield.ScopeInfo;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws what {@code inspect()} finds over the scene: scopes, jobs, waits, chains and variables. */
final class JobsOverlay {
  private static final Font FONT = new Font(Font.MONOSPACED, Font.PLAIN, 12);
  private static final Color SHADE = new Color(0x0B, 0x0E, 0x16, 170);
  private static final Color SCOPE = new Color(0xF2B84B);
  private static final Color JOB = new Color(0x7FE7DC);
  private static final Color ROUTINE = new Color(0xDDE3F0);
  private static final int TOP = 30;
  private static final int BOTTOM = 472;
  private static final int LINE_HEIGHT = 15;

  /** One line of the overlay. */
  record Line(int depth, Color color, String text) {}

  private final List<Line> lines = new ArrayList<>();

  private JobsOverlay() {}

  static List<Line> linesOf(ScopeInfo level) {
    JobsOverlay overlay = new JobsOverlay();
    overlay.add(level, 0);
    return overlay.lines;
  }

  static void paint(ScopeInfo level, Graphics2D g) {
    g.setColor(SHADE);
    g.fillRect(0, TOP, Scene.BOUNDS.width, BOTTOM - TOP);
    g.setFont(FONT);
    int y = TOP + LINE_HEIGHT;
    for (Line line : linesOf(level)) {
      if (y < BOTTOM) {
        g.setColor(line.color);
        g.drawString(line.text, 14 + 14 * line.depth, y);
      }
      y += LINE_HEIGHT;
    }
  }

  /** Shots would fill the screen, so they are only counted. */
  private void add(ScopeInfo scope, int depth) {
    List<JobInfo> jobs = scope.jobs().stream().filter(job -> !job.name().equals("shot")).toList();
    int shots = scope.jobs().size() - jobs.size();
    String title =
        scope.name()
            + (scope.timeScale() == 1 ? "" : ", speed " + scope.timeScale())
            + (scope.holds().isEmpty() ? "" : ", held by " + String.join(" and ", scope.holds()))
            + (shots == 0 ? "" : ", shots: " + shots);
    lines.add(new Line(depth, SCOPE, title));
    jobs.forEach(job -> add("job", job, depth + 1));
    scope.scopes().forEach(inner -> add(inner, depth + 1));
  }

  private void add(String kind, JobInfo job, int depth) {
    String title = kind + " " + job.name() + " waits for " + job.waitsFor();
    lines.add(
        new Line(depth, JOB, title + String.format(Locale.ROOT, " (%.1f s)", job.waitedSeconds())));
    for (RoutineInfo routine : job.routines()) {
      String place = routine.method() + ":" + routine.line();
      lines.add(new Line(depth + 1, ROUTINE, place + " " + routine.variables()));
    }
    job.parts().forEach(part -> add("part", part, depth + 1));
    job.background().forEach(other -> add("background job", other, depth + 1));
  }
}
