package dev.coyield.processor.fuzz;

import dev.coyield.Routine;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;

/** Compares a saveable coroutine that is restored at every suspension with its plain twin. */
final class SavingComparison {
  /** Each plan is a whole run, with a restore at each suspension. */
  private static final int MAX_PLANS = 12;

  private static final List<InterruptedRun.Way> WAYS = List.of(InterruptedRun.Way.values());

  private final Program program;
  private final Loaded build;
  private final Method keep;
  private final InterruptedRun.Counts counts;

  SavingComparison(Program program, ClassLoader loader, InterruptedRun.Counts counts)
      throws ReflectiveOperationException {
    this.program = program;
    this.build = new Loaded(program, Linkage.MOVED, loader);
    this.counts = counts;
    this.keep =
        loader
            .loadClass(SaveableSource.errandsOf(program.binaryName()))
            .getDeclaredMethod("keep", Object[].class, Object.class);
    keep.setAccessible(true);
  }

  Optional<Finding> firstDifference() throws ReflectiveOperationException {
    Dice dice = new Dice(program.seed());
    for (int run = 0; run < MAX_PLANS; run++) {
      Plan plan = planOf(run, dice);
      Probe twin = Comparison.runTwin(program, build, plan);
      InterruptedRun.Way way = WAYS.get(run % WAYS.size());
      String difference;
      try {
        difference = run(plan, way, twin.suspensions).differenceFrom(twin.trace);
      } catch (InterruptedRun.Fault fault) {
        difference = fault.getMessage();
      }
      if (difference != null) {
        return Optional.of(new Finding(program, way + " differs", plan + "\n" + difference));
      }
    }
    return Optional.empty();
  }

  /** The first runs are undisturbed. Later ones fail or stop, so that clean-up code is saved. */
  private Plan planOf(int run, Dice dice) throws ReflectiveOperationException {
    int input = run / WAYS.size() % 3;
    int suspensions =
        Comparison.runTwin(program, build, Plan.undisturbed(input)).suspensions.count();
    if (run < WAYS.size() || suspensions == 0) {
      return Plan.undisturbed(input);
    }
    int at = dice.between(1, suspensions);
    boolean stops = program.kind().canStop() && dice.percent(30);
    return new Plan(
        input, at, dice.percent(30) ? at + 1 : 0, stops ? at + dice.below(3) : 0, dice.percent(25));
  }

  private Trace run(Plan plan, InterruptedRun.Way way, Suspensions twin)
      throws ReflectiveOperationException {
    Probe t = new Probe(program.seed(), plan);
    Loaded.Instance instance = build.create(t);
    InterruptedRun run = new InterruptedRun(program, way, t, counts);
    try {
      Object machine = build.coroutine(instance, t, plan.input());
      if (machine instanceof Routine<?> routine) {
        run.step(routine, twin);
      } else {
        run.pull(machine, this::keep, twin.count());
      }
    } catch (InterruptedRun.Fault fault) {
      throw fault;
    } catch (Throwable failure) {
      t.suspensions.report(failure);
    }
    t.suspensions.end(instance.home().fields());
    return t.trace;
  }

  private Routine<?> keep(Object[] box, Object value) {
    try {
      return (Routine<?>) keep.invoke(null, box, value);
    } catch (ReflectiveOperationException e) {
      throw new InterruptedRun.Fault(e);
    }
  }
}
