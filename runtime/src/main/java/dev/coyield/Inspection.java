package dev.coyield;

import static java.util.Objects.requireNonNull;

import dev.coyield.engine.BaseHold;
import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BuiltInRoutine;
import dev.coyield.engine.Clock;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Part;
import dev.coyield.engine.Pausing;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.States;
import dev.coyield.spi.machine.Machine;
import dev.coyield.spi.machine.Machines;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records of {@link Scope#inspect}. It first reads all that it needs from the engine, and
 * only then calls the user's {@code toString} methods, which could change that.
 */
final class Inspection {
  private static final int MAX_VALUE_LENGTH = 80;

  /** A routine whose variables are still objects. */
  private record Call(String name, StackTraceElement place, Map<String, @Nullable Object> values) {}

  /** Each makes one record. They run last to first, so that its lists are complete by then. */
  private final List<Runnable> makers = new ArrayList<>();

  /** The lists that the records of a scope or a fiber are still to join. */
  private final IdentityHashMap<Object, Deque<ScopeInfo>> scopesOf = new IdentityHashMap<>();

  private final Deque<ScopeInfo> outermostScope = new ArrayDeque<>();
  private final IdentityHashMap<Object, String> texts = new IdentityHashMap<>();

  private Inspection() {}

  static ScopeInfo of(ScopeNode scope) {
    Inspection inspection = new Inspection();
    scope.subtree().forEach(inspection::readScope);
    inspection.make();
    return inspection.outermostScope.element();
  }

  static JobInfo of(Job<?> job) {
    if (job.isDone()) {
      return new JobInfo(
          job.name(), job.state(), false, List.of(), AwaitedText.NOTHING, 0, List.of(), null);
    }
    Inspection inspection = new Inspection();
    Deque<JobInfo> result = new ArrayDeque<>();
    inspection.readJob(job, result);
    ScopeNode own = Jobs.ownScopeIfAny(job);
    if (own != null) {
      own.subtree().forEach(inspection::readScope);
    }
    inspection.make();
    return result.element();
  }

  private void make() {
    for (int i = makers.size() - 1; i >= 0; i--) {
      makers.get(i).run();
    }
  }

  private void readScope(ScopeNode scope) {
    Deque<ScopeInfo> siblings =
        scopesOf.getOrDefault(scope.owner != null ? scope.owner : scope.parent, outermostScope);
    String name = scope.name;
    double speed = scope.parent == null ? scope.loop.agenda.clock.scale : scope.speed;
    boolean paused = scope.paused;
    List<String> holds = new ArrayList<>();
    for (BaseHold hold : scope.holds) {
      holds.add(Objects.toString(Pausing.takerNameOf(hold), "outside a job"));
    }
    Deque<JobInfo> jobs = new ArrayDeque<>(1);
    Deque<ScopeInfo> scopes = new ArrayDeque<>(1);
    scopesOf.put(scope, scopes);
    makers.add(
        () ->
            siblings.push(
                new ScopeInfo(name, speed, paused, holds, List.copyOf(jobs), List.copyOf(scopes))));
    for (BaseJob job : scope.ownJobs()) {
      readJob((Job<?>) job, jobs);
    }
  }

  private void readJob(Job<?> job, Deque<JobInfo> jobs) {
    IdentityHashMap<Fiber, Deque<JobInfo>> partsOf = new IdentityHashMap<>(1);
    for (Fiber fiber : Routines.withParts(job)) {
      Deque<JobInfo> siblings =
          fiber instanceof Part part ? requireNonNull(partsOf.get(part.parent)) : jobs;
      Deque<JobInfo> parts = new ArrayDeque<>(1);
      Deque<ScopeInfo> own = new ArrayDeque<>(1);
      partsOf.put(fiber, parts);
      scopesOf.put(fiber, own);
      Deque<Call> calls = new ArrayDeque<>(1);
      String firstName = readCalls(fiber, calls);
      String name = fiber == job ? job.name() : firstName;
      Job.State state = job.state();
      boolean stopping = Jobs.isMarked(fiber);
      String waitsFor = AwaitedText.of(fiber);
      double waited = secondsWaited(fiber);
      makers.add(
          () -> {
            List<RoutineInfo> routines = new ArrayList<>();
            calls.forEach(call -> routines.add(infoOf(call)));
            siblings.push(
                new JobInfo(
                    name,
                    state,
                    stopping,
                    routines,
                    waitsFor,
                    waited,
                    List.copyOf(parts),
                    own.peek()));
          });
    }
  }

  /** Adds the user's routines, and returns the name of the outermost routine of any kind. */
  private static String readCalls(Fiber fiber, Deque<Call> calls) {
    String name = "";
    for (BaseRoutine routine = Routines.topOf(fiber);
        routine != null;
        routine = Routines.callerOf(routine)) {
      Machine shown = BuiltIn.shownFor(routine);
      name = Machines.nameOf(shown);
      if (!(shown instanceof BuiltInRoutine)) {
        calls.push(new Call(name, Machines.placeOf(shown), Machines.variablesOf(shown)));
      }
    }
    return name;
  }

  private static double secondsWaited(Fiber fiber) {
    byte state = Requests.stateOf(fiber);
    return state == States.POSTED || state == States.CALLING
        ? 0
        : Clock.seconds(Requests.timeWaited(fiber));
  }

  private RoutineInfo infoOf(Call call) {
    Map<String, String> variables = new LinkedHashMap<>();
    call.values.forEach(
        (name, value) ->
            variables.put(
                name, value == null ? "null" : texts.computeIfAbsent(value, Inspection::textOf)));
    String type = call.place.getClassName();
    String simpleName = type.substring(Math.max(type.lastIndexOf('.'), lastNamedPart(type)) + 1);
    return new RoutineInfo(
        simpleName + "." + call.name,
        String.valueOf(call.place.getFileName()),
        call.place.getLineNumber(),
        variables);
  }

  /** Finds the dollar sign before a nested class's name. An anonymous class keeps its outer one. */
  private static int lastNamedPart(String type) {
    int dollar = type.lastIndexOf('$', type.length() - 2);
    while (dollar >= 0 && !Character.isLetter(type.charAt(dollar + 1))) {
      dollar = type.lastIndexOf('$', dollar - 1);
    }
    return dollar;
  }

  private static String textOf(Object value) {
    String text;
    try {
      text = String.valueOf(value.toString());
    } catch (Throwable thrown) { // That includes the overflow of two objects that print each other.
      text = value.getClass().getName();
    }
    int end = Math.min(text.length(), MAX_VALUE_LENGTH);
    boolean splitsAPair = end < text.length() && Character.isLowSurrogate(text.charAt(end));
    return Dump.oneLine(text.substring(0, splitsAPair ? end - 1 : end));
  }
}
