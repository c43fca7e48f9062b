package dev.coyield;

import static java.util.Objects.requireNonNull;

import dev.coyield.engine.ScopeNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints the records of {@link Scope#inspect}. Entries that read the same, with all that is under
 * them, are printed once, with a count.
 *
 * <pre>
 * Scope "town" (speed 1.0, paused, held by: shopMenu)
 *   3 x Job "errand" (PAUSED) waits for a Signal, 600 s so far
 *     at Npc.goTo(Npc.java:57) {this=the smith, place=forge}
 *     at Npc.day(Npc.java:50) {this=the smith}
 * </pre>
 */
final class Dump {
  /** What is nested deeper is not indented further, so that the text stays linear. */
  private static final int MAX_INDENT = 16;

  /** A line, and what is under it. There is one object for each text, so identity compares them. */
  private static final class Entry {
    final String line;
    final List<Repeated> below;

    Entry(String line, List<Repeated> below) {
      this.line = line;
      this.below = below;
    }
  }

  private record Repeated(Entry entry, int count) {}

  private record Indented(Repeated repeated, int indent) {}

  private final Map<List<Object>, Entry> entriesByText = new HashMap<>();

  /** What is under the line of each scope, job and part. */
  private final IdentityHashMap<Object, List<Repeated>> belowOf = new IdentityHashMap<>();

  private int jobCount;

  /** Works from the innermost records outwards. */
  private Dump(Object root) {
    List<Object> nodes = InfoTree.nodes(root);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Object node = nodes.get(i);
      belowOf.put(node, node instanceof JobInfo job ? below(job) : below((ScopeInfo) node));
    }
  }

  static String of(ScopeNode node) {
    boolean isScheduler = node.parent == null;
    String arrivals = isScheduler ? ", pending arrivals: " + node.loop.inbox.size() : "";
    ScopeInfo scope = Inspection.of(node);
    Dump dump = new Dump(scope);
    return ("Live jobs: " + dump.jobCount + arrivals + "\n")
        + print(dump.entryOf(isScheduler ? "Scheduler" : "Scope", scope));
  }

  static String of(ScopeInfo scope) {
    return print(new Dump(scope).entryOf("Scope", scope));
  }

  static String of(JobInfo job) {
    return print(new Dump(job).entryOf("Job", job));
  }

  /** Puts a space in place of each line break and other control character. */
  static String oneLine(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (Character.isISOControl(chars[i]) || chars[i] == '\u2028' || chars[i] == '\u2029') {
        chars[i] = ' ';
      }
    }
    return new String(chars);
  }

  /** Jobs and scopes are merged wherever they stand. */
  private List<Repeated> below(ScopeInfo scope) {
    jobCount += scope.jobs().size();
    Map<Entry, Integer> counts = new LinkedHashMap<>();
    scope.jobs().forEach(job -> counts.merge(entryOf("Job", job), 1, Integer::sum));
    scope.scopes().forEach(inner -> counts.merge(entryOf("Scope", inner), 1, Integer::sum));
    List<Repeated> below = new ArrayList<>();
    counts.forEach((entry, count) -> below.add(new Repeated(entry, count)));
    return below;
  }

  /** The order of routines and of parts matters, so only neighbours are merged. */
  private List<Repeated> below(JobInfo job) {
    List<Repeated> below = new ArrayList<>();
    for (int i = job.routines().size() - 1; i >= 0; i--) {
      append(below, entry("at " + job.routines().get(i), List.of()));
    }
    job.parts().forEach(part -> append(below, entryOf("Part", part)));
    if (job.ownScope() != null) {
      append(below, entryOf("Co.scope()", job.ownScope()));
    }
    return below;
  }

  private static void append(List<Repeated> list, Entry entry) {
    int last = list.size() - 1;
    if (last >= 0 && list.get(last).entry == entry) {
      list.set(last, new Repeated(entry, list.get(last).count + 1));
    } else {
      list.add(new Repeated(entry, 1));
    }
  }

  private Entry entryOf(String kind, ScopeInfo scope) {
    String line =
        (scope.name().isEmpty() ? kind : kind + " \"" + scope.name() + "\"")
            + (" (speed " + scope.timeScale())
            + (scope.paused() ? ", paused" : "")
            + (scope.holds().isEmpty() ? "" : ", held by: " + String.join("; ", scope.holds()))
            + ")";
    return entry(line, requireNonNull(belowOf.get(scope)));
  }

  private Entry entryOf(String kind, JobInfo job) {
    String line =
        (kind + " \"" + job.name() + "\" (" + job.state() + (job.stopping() ? ", stopping)" : ")"))
            + (job.waitsFor().equals(AwaitedText.NOTHING) ? "" : " waits for " + job.waitsFor())
            + (job.waitedSeconds() > 0
                ? ", " + AwaitedText.seconds(job.waitedSeconds()) + " so far"
                : "");
    return entry(line, requireNonNull(belowOf.get(job)));
  }

  private Entry entry(String text, List<Repeated> below) {
    String line = oneLine(text);
    return entriesByText.computeIfAbsent(List.of(line, below), key -> new Entry(line, below));
  }

  private static String print(Entry root) {
    StringBuilder text = new StringBuilder();
    Deque<Indented> work = new ArrayDeque<>();
    work.push(new Indented(new Repeated(root, 1), 0));
    while (!work.isEmpty()) {
      Indented next = work.pop();
      Entry entry = next.repeated.entry;
      text.append("  ".repeat(Math.min(next.indent, MAX_INDENT)))
          .append(next.repeated.count > 1 ? next.repeated.count + " x " : "")
          .append(entry.line)
          .append('\n');
      for (int i = entry.below.size() - 1; i >= 0; i--) {
        work.push(new Indented(entry.below.get(i), next.indent + 1));
      }
    }
    return text.toString();
  }
}
