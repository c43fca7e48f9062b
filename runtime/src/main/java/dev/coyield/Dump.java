package dev.coyield;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.Clock;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Part;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.States;
import dev.coyield.engine.WaitQueue;
import dev.coyield.spi.machine.Machine;
import dev.coyield.spi.machine.Machines;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the text of {@link Scheduler#dump}. Sibling scopes that look alike are one entry, and so
 * are those of their jobs that differ at most in the time that they have left.
 */
final class Dump {
  /** What is nested deeper is not indented further, so that the text stays linear. */
  private static final int MAX_INDENT = 16;

  /** A line of a job's entry. A timer's line has a unit, and its amount goes before that. */
  private record Line(int indent, String text, @Nullable String unit) {}

  /** Jobs that look alike, with the least and the most that each line's timer has left. */
  private static final class JobEntry {
    final double[] least;
    final double[] most;
    int count;

    JobEntry(double[] amounts) {
      least = amounts.clone();
      most = amounts.clone();
    }
  }

  private static final class ScopeEntry {
    final int indent;
    final String title;
    final Map<List<Line>, JobEntry> jobs = new LinkedHashMap<>();
    final Map<String, ScopeEntry> scopes = new LinkedHashMap<>();
    int count;

    ScopeEntry(int indent, String title) {
      this.indent = indent;
      this.title = title;
    }
  }

  private final StringBuilder text = new StringBuilder();

  private Dump() {}

  static String of(ScopeNode root) {
    Map<ScopeNode, ScopeEntry> entries = new HashMap<>();
    ScopeEntry top = new ScopeEntry(-1, "");
    int jobs = 0;
    for (ScopeNode scope : root.subtree()) {
      ScopeEntry above = entries.getOrDefault(scope.parent, top);
      ScopeEntry entry =
          above.scopes.computeIfAbsent(
              titleOf(scope), title -> new ScopeEntry(above.indent + 1, title));
      entry.count++;
      entries.put(scope, entry);
      for (BaseJob job : scope.ownJobs()) {
        add((Job<?>) job, entry);
        jobs++;
      }
    }
    Dump dump = new Dump();
    dump.write(0, "Live jobs: " + jobs + ", pending arrivals: " + root.loop.inbox.size());
    Deque<ScopeEntry> work = new ArrayDeque<>(top.scopes.values());
    while (!work.isEmpty()) {
      ScopeEntry entry = work.pop();
      dump.write(entry);
      List<ScopeEntry> inner = new ArrayList<>(entry.scopes.values());
      for (int i = inner.size() - 1; i >= 0; i--) {
        work.push(inner.get(i));
      }
    }
    return dump.text.toString();
  }

  private static String titleOf(ScopeNode scope) {
    boolean isRoot = scope.parent == null;
    int holds = scope.holds.size();
    return (isRoot ? "Scheduler" : scope.owner == null ? "Scope" : "Scope of " + scope.owner)
        + (" (speed " + (isRoot ? scope.loop.agenda.clock.scale : scope.speed))
        + (scope.paused ? ", paused" : "")
        + (holds == 0 ? "" : holds == 1 ? ", 1 hold" : ", " + holds + " holds")
        + ")";
  }

  private static void add(Job<?> job, ScopeEntry scope) {
    List<Line> lines = new ArrayList<>();
    Map<Integer, Double> amountsByLine = new HashMap<>();
    Map<Fiber, Integer> indents = new HashMap<>();
    for (Fiber fiber : Routines.withParts(job)) {
      int indent = fiber instanceof Part part ? indents.getOrDefault(part.parent, 0) + 1 : 0;
      indents.put(fiber, indent);
      String title = fiber == job ? job + " (" + job.state() + ") " : "part ";
      String unit = unitOf(fiber);
      if (unit != null) {
        amountsByLine.put(lines.size(), Math.max(0, Requests.timeLeft(fiber)));
      }
      lines.add(new Line(indent, title + activityOf(fiber), unit));
      addRoutines(fiber, indent + 1, lines);
    }
    double[] amounts = new double[lines.size()];
    amountsByLine.forEach((line, amount) -> amounts[line] = amount);
    JobEntry entry = scope.jobs.computeIfAbsent(lines, key -> new JobEntry(amounts));
    entry.count++;
    for (int i = 0; i < amounts.length; i++) {
      entry.least[i] = Math.min(entry.least[i], amounts[i]);
      entry.most[i] = Math.max(entry.most[i], amounts[i]);
    }
  }

  /** Adds the routines that the user wrote, with a recursion as one line. */
  private static void addRoutines(Fiber fiber, int indent, List<Line> lines) {
    List<StackTraceElement> frames = new ArrayList<>();
    for (BaseRoutine routine = Routines.topOf(fiber);
        routine != null;
        routine = Routines.callerOf(routine)) {
      Machine shown = BuiltIn.shownFor(routine);
      if (!(shown instanceof BuiltIn)) {
        frames.add(Machines.placeOf(shown));
      }
    }
    for (int from = 0, to = 0; from < frames.size(); from = to) {
      while (to < frames.size() && frames.get(to).equals(frames.get(from))) {
        to++;
      }
      lines.add(new Line(indent, "at " + frames.get(from) + times(to - from), null));
    }
  }

  private static @Nullable String unitOf(Fiber fiber) {
    return switch (Requests.stateOf(fiber)) {
      case States.FRAMES -> "more frame(s)";
      case States.GAME_TIME -> "seconds of game time";
      case States.REAL_TIME -> "seconds of real time";
      default -> null;
    };
  }

  private static String activityOf(Fiber fiber) {
    BaseRoutine top = Routines.topOf(fiber);
    return switch (Requests.stateOf(fiber)) {
      case States.READY -> "is about to resume";
      case States.NEXT_FRAME -> top instanceof Tween ? "is in a tween" : "waits for the next frame";
      case States.FRAMES, States.GAME_TIME, States.REAL_TIME ->
          top instanceof Combinator ? "waits for its part, with a timeout of" : "waits for";
      case States.FORKED -> "waits for the parts of " + Machines.nameOf(top);
      case States.POLLED, States.QUEUED -> "waits for " + nameOf(Requests.targetOf(fiber), top);
      default -> "is running";
    };
  }

  private static String nameOf(@Nullable Object target, BaseRoutine waiter) {
    if (target instanceof CustomWaitState custom) {
      String type = custom.wait.getClass().getName();
      return (type.contains("$$Lambda") ? "a custom wait" : type) + ", polled in " + custom.phase;
    }
    if (!(target instanceof WaitQueue queue)) {
      return target instanceof Waits.NextPass pass ? pass.name() : "a condition";
    }
    if (queue.owner instanceof Channel) {
      return waiter instanceof SendRoutine ? "room in a Channel" : "a Channel";
    }
    return queue.owner instanceof Signal
        ? "a Signal"
        : queue.owner == null ? "a future" : queue.owner.toString();
  }

  private void write(ScopeEntry scope) {
    write(scope.indent, scope.title + times(scope.count));
    scope.jobs.forEach(
        (lines, job) -> {
          for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            String timer = line.unit == null ? "" : timer(job.least[i], job.most[i], line.unit);
            write(
                scope.indent + 1 + line.indent, line.text + timer + times(i == 0 ? job.count : 1));
          }
        });
  }

  private static String timer(double least, double most, String unit) {
    String from = amount(least, unit);
    String to = amount(most, unit);
    return " " + (from.equals(to) ? from : from + " to " + to) + " " + unit;
  }

  private static String amount(double left, String unit) {
    if (left >= Clock.NEVER) {
      return "endless";
    }
    return unit.startsWith("seconds")
        ? String.format(Locale.ROOT, "%.3f", left / Clock.NANOS_PER_SECOND)
        : Long.toString((long) left);
  }

  private static String times(int count) {
    return count > 1 ? ", " + count + " times" : "";
  }

  private void write(int indent, String line) {
    text.append("  ".repeat(Math.min(indent, MAX_INDENT))).append(line).append('\n');
  }
}
