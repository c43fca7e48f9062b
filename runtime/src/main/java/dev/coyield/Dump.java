package dev.coyield;

import dev.coyield.spi.Machines;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes the text of {@link Scheduler#dump}. */
final class Dump {
  /** Parts that are nested deeper are not indented further, so that the text stays linear. */
  private static final int MAX_INDENT = 16;

  private final StringBuilder text = new StringBuilder();
  private final Timeline timeline;

  private Dump(Timeline timeline) {
    this.timeline = timeline;
  }

  static String of(List<Job<?>> jobs, Driver driver) {
    Dump dump = new Dump(driver.timeline);
    dump.line(0, "Live jobs: " + jobs.size() + ", pending arrivals: " + driver.inbox.size());
    jobs.forEach(dump::describe);
    return dump.text.toString();
  }

  private void describe(Job<?> job) {
    Map<Fiber, Integer> indents = new HashMap<>();
    for (Fiber fiber : job.withParts()) {
      int indent = fiber instanceof Part part ? indents.getOrDefault(part.parent, 0) + 1 : 0;
      indents.put(fiber, indent);
      String title = fiber == job ? job + " (" + job.state() + ")" : "part";
      line(indent, title + " " + activityOf(fiber));
      describeRoutines(fiber, indent + 1);
    }
  }

  private void describeRoutines(Fiber fiber, int indent) {
    Routine<?> routine = fiber.top;
    while (routine != null) {
      StackTraceElement frame = Machines.frameOf(routine.shownMachine());
      int count = 0;
      while (routine != null && Machines.frameOf(routine.shownMachine()).equals(frame)) {
        routine = routine.caller;
        count++;
      }
      line(indent, "at " + frame + (count > 1 ? ", " + count + " times" : ""));
    }
  }

  private String activityOf(Fiber fiber) {
    return switch (fiber.waiting) {
      case Fiber.READY -> "is about to resume";
      case Fiber.NEXT_FRAME -> "waits for the next frame";
      case Fiber.FRAMES -> "waits for " + left(fiber, timeline.frame) + " more frame(s)";
      case Fiber.GAME_TIME -> "waits for " + secondsLeft(fiber, timeline.game) + " of game time";
      case Fiber.REAL_TIME -> "waits for " + secondsLeft(fiber, timeline.real()) + " of real time";
      case Fiber.POLLED -> "waits for " + nameOf(Agenda.pollOf(fiber));
      case Fiber.EVENT -> "waits for " + eventOf(fiber);
      default -> "is running";
    };
  }

  private static long left(Fiber fiber, long now) {
    return Math.max(0, fiber.job().isFrozen() ? fiber.due : fiber.due - now);
  }

  private static String secondsLeft(Fiber fiber, long now) {
    return fiber.due == Timeline.NEVER
        ? "an eternity"
        : String.format(Locale.ROOT, "%.3f seconds", Timeline.seconds(left(fiber, now)));
  }

  private static String nameOf(Poll poll) {
    if (poll instanceof Stopwatch custom) {
      return custom.wait.getClass().getName() + ", polled in " + poll.phase();
    }
    return poll.phase() == Phase.UPDATE ? "a condition" : poll.phase().toString();
  }

  private static String eventOf(Fiber fiber) {
    Object source = fiber.value;
    if (source instanceof Signal) {
      return "a Signal";
    } else if (source instanceof Channel) {
      return "a Channel";
    } else if (source instanceof FutureRelay) {
      return "a future";
    }
    return source instanceof Job ? source.toString() : "its parts";
  }

  private void line(int indent, String line) {
    text.append("  ".repeat(Math.min(indent, MAX_INDENT))).append(line).append('\n');
  }
}
