package dev.coyield.behaviour;

import dev.coyield.Awaitable;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Carries out a {@link World} with the scheduler and compiled coroutines. */
final class RealWorld extends World {
  final Scheduler scheduler = new Scheduler();
  private final List<Scope> scopes = new ArrayList<>();
  private final List<Signal<Integer>> signals =
      Stream.generate(Signal<Integer>::new).limit(SIGNALS).toList();
  private final Map<Integer, Job<?>> jobs = new HashMap<>();

  RealWorld(long seed) {
    super(seed);
    scheduler.onError((job, failure) -> log.add("onError " + failure));
    for (int parent : PARENTS) {
      scopes.add(parent < 0 ? scheduler : scopes.get(parent).newScope());
    }
  }

  @Coroutine
  Routine<String> actor(int id) {
    // The job is needed before start has returned it.
    jobs.put(
        id,
        scheduler.jobs().stream()
            .filter(job -> job.name().equals("#" + id))
            .findAny()
            .orElseThrow());
    try {
      Object received = null;
      for (Plan plan = act(id, null); plan.kind() != Kind.END; plan = act(id, received)) {
        try {
          if (plan.kind() == Kind.FRAMES && plan.operand() == 1 && plan.wrapper() > 4) {
            Co.yield();
            received = null;
          } else {
            received = Co.await(wrap(id, plan.wrapper(), awaitable(plan)));
          }
        } catch (CancellationException e) {
          received = "cancelled";
        }
      }
      return Co.result("result");
    } finally {
      cleanUp(id);
    }
  }

  private Awaitable<?> awaitable(Plan plan) {
    return switch (plan.kind()) {
      case FRAMES -> Wait.frames(plan.operand());
      case QUARTERS -> Wait.seconds(plan.operand() / 4.0);
      case THIRD_FRAME -> Wait.until(() -> scheduler.frame() % 3 == 0);
      case SIGNAL -> signals.get(plan.operand());
      default -> jobs.get(plan.operand());
    };
  }

  private Awaitable<?> wrap(int actor, int wrapper, Awaitable<?> awaitable) {
    if (state(actor) == Job.State.PAUSED) {
      return awaitable; // A wrapper would begin to wait only after the pause.
    }
    return switch (wrapper) {
      case 0 -> nested(awaitable);
      case 1 -> Routine.race(new Signal<>(), nested(awaitable));
      case 2 -> Routine.timeout(1e6, Routine.race(awaitable));
      default -> awaitable;
    };
  }

  @Coroutine
  static <T> Routine<T> nested(Awaitable<T> awaitable) {
    T result = Co.await(awaitable);
    return Co.result(result);
  }

  @Override
  void start(int actor, int scope) {
    jobs.put(actor, scopes.get(scope).start("#" + actor, actor(actor)));
  }

  @Override
  void stop(int actor) {
    jobs.get(actor).stop();
  }

  @Override
  void stopAll(int scope) {
    scopes.get(scope).stopAll();
  }

  @Override
  void setPaused(int actor, boolean paused) {
    if (paused) {
      jobs.get(actor).pause();
    } else {
      jobs.get(actor).resume();
    }
  }

  @Override
  void setScopePaused(int scope, boolean paused) {
    if (paused) {
      scopes.get(scope).pause();
    } else {
      scopes.get(scope).resume();
    }
  }

  @Override
  void fire(int signal, int value) {
    signals.get(signal).fire(value);
  }

  @Override
  void update(int quarters) {
    scheduler.update(quarters / 4.0);
  }

  @Override
  Job.State state(int actor) {
    return jobs.get(actor).state();
  }
}
