package dev.coyield.processor.fuzz;

import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.BaseStream;

/** Runs one program as plain Java, as an unmoved machine and as a moved one, under every plan. */
final class Comparison {
  private static final int INPUTS = 3;

  /** The runs take time quadratic in this; a longer run's later suspensions repeat earlier ones. */
  private static final int MAX_DISTURBED = 60;

  private final Program program;
  private final Map<Linkage, Loaded> builds;
  private int runs;

  Comparison(Program program, Map<Linkage, Loaded> builds) {
    this.program = program;
    this.builds = builds;
  }

  Optional<Finding> firstDifference() throws ReflectiveOperationException {
    for (int input = 0; input < INPUTS; input++) {
      for (Plan plan : plans(input)) {
        runs++;
        Probe twin = runTwin(plan);
        for (Linkage linkage : Linkage.values()) {
          String difference =
              runCoroutine(builds.get(linkage), plan, twin.suspensions).differenceFrom(twin.trace);
          if (difference != null) {
            return Optional.of(
                new Finding(
                    program, linkage.label() + ": the traces differ", plan + "\n" + difference));
          }
        }
      }
    }
    return Optional.empty();
  }

  int runs() {
    return runs;
  }

  private List<Plan> plans(int input) throws ReflectiveOperationException {
    List<Plan> plans = new ArrayList<>(List.of(Plan.undisturbed(input)));
    int suspensions = Math.min(runTwin(plans.get(0)).suspensions.count(), MAX_DISTURBED);
    for (int at = 1; at <= suspensions; at++) {
      // A second blow reaches the suspensions in handlers, while an exception is pending.
      plans.add(new Plan(input, at, 0, 0, false));
      plans.add(new Plan(input, at, at + 1, 0, false));
      if (program.kind().canStop()) {
        plans.add(new Plan(input, 0, 0, at, false));
        plans.add(new Plan(input, at, 0, at + 1, false));
      }
      if (program.kind().waits()) {
        plans.add(new Plan(input, (at + input) % 2 == 0 ? at - 1 : 0, 0, at, true));
      }
    }
    return plans;
  }

  private Probe runTwin(Plan plan) throws ReflectiveOperationException {
    // The move has touched nothing in this build.
    return runTwin(program, builds.get(Linkage.UNMOVED), plan);
  }

  static Probe runTwin(Program program, Loaded build, Plan plan)
      throws ReflectiveOperationException {
    Probe t = new Probe(program.seed(), plan);
    Loaded.Instance instance = build.create(t);
    Blocking co = new Blocking(program.kind(), t);
    try {
      Object result = build.twin(instance, co, t, plan.input());
      result = result instanceof Blocking.Child<?> block ? block.body().call() : result;
      if (t.suspensions.completes()) {
        t.trace.add("returned", result);
      }
    } catch (Blocking.Stop unwound) {
      if (t.suspensions.completes()) {
        t.trace.add("returned", (Object) null);
      }
    } catch (Throwable failure) {
      t.suspensions.report(failure);
    }
    t.suspensions.end(instance.home().fields());
    return t;
  }

  /** Gives up once the coroutine has suspended more often than its twin did. */
  private Trace runCoroutine(Loaded build, Plan plan, Suspensions twin)
      throws ReflectiveOperationException {
    Probe t = new Probe(program.seed(), plan);
    Loaded.Instance instance = build.create(t);
    try {
      Object machine = build.coroutine(instance, t, plan.input());
      if (machine instanceof Routine<?> routine) {
        step(routine, t, twin);
      } else {
        pull(machine, t, twin.count());
      }
    } catch (Throwable failure) {
      t.suspensions.report(failure);
    }
    t.suspensions.end(instance.home().fields());
    return t.trace;
  }

  private static void step(Routine<?> routine, Probe t, Suspensions twin) {
    Scheduler scheduler = new Scheduler();
    scheduler.onError((job, failure) -> t.suspensions.report(failure));
    Job<?> job = scheduler.start(routine);
    while (!job.isDone() && t.suspensions.count() <= twin.count()) {
      t.suspensions.advance(job, scheduler, twin);
    }
    if (job.state() == Job.State.COMPLETED) {
      t.trace.add("returned", job.result());
    }
  }

  private static void pull(Object generator, Probe t, int limit) throws Exception {
    Iterator<?> elements =
        generator instanceof BaseStream<?, ?> stream
            ? stream.iterator()
            : generator instanceof Iterable<?> all ? all.iterator() : (Iterator<?>) generator;
    while (elements.hasNext() && t.suspensions.count() <= limit) {
      if (t.suspensions.takeAndStop(elements.next())) {
        ((AutoCloseable) generator).close();
        return;
      }
    }
    t.trace.add("returned", (Object) null);
  }
}
