package dev.coyield.behaviour;

import dev.coyield.Awaitable;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.SnapshotException;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Carries out a {@link World} with the scheduler and compiled coroutines. */
@Saveable
final class RealWorld extends World {
  final Scheduler scheduler = new Scheduler();
  final Scope stage = scheduler.newScope();

  /** Whether to take a snapshot and restore it after each turn, which must change nothing. */
  boolean restoresAtRest;

  int restores;

  private final List<Scope> scopes = new ArrayList<>(List.of(stage));
  private final List<Scope.Hold> holds = new ArrayList<>();
  private final List<Signal<Integer>> signals = new ArrayList<>();
  private final List<Channel<Integer>> channels = new ArrayList<>();
  private final List<CompletableFuture<Object>> futures = new ArrayList<>();
  private final Map<Integer, Job<?>> jobs = new HashMap<>();

  RealWorld(long seed) {
    super(seed);
    scheduler.onError((job, failure) -> onError(idOf(job), failure));
    for (int i = 0; i < SOURCES; i++) {
      signals.add(new Signal<>());
      channels.add(new Channel<>(CAPACITY));
      futures.add(new CompletableFuture<>());
    }
  }

  @Coroutine
  Routine<String> actor(int id) {
    jobs.computeIfAbsent(id, this::findJob); // The job is needed before start has returned it.
    try {
      Object received = null;
      for (Plan plan = act(id, null); plan.kind() != Kind.END; plan = act(id, received)) {
        if (plan.kind() == Kind.FAIL) {
          throw new Mishap("body");
        }
        try {
          if (plan.kind() == Kind.FRAMES && plan.operand() == 1 && plan.wrapper() > 4) {
            Co.yield();
            received = null;
          } else {
            received = Co.await(wrap(id, plan.wrapper(), awaitable(id, plan)));
          }
        } catch (RuntimeException e) {
          received = e instanceof Mishap ? e.getMessage() : e.getClass().getSimpleName();
        }
      }
      return Co.result("result");
    } finally {
      cleanUp(id);
    }
  }

  private Job<?> findJob(int id) {
    return scheduler.jobs().stream().filter(job -> job.name().equals("#" + id)).findAny().get();
  }

  private int idOf(Job<?> job) {
    return jobs.keySet().stream().filter(id -> jobs.get(id) == job).findAny().get();
  }

  private Awaitable<?> awaitable(int actor, Plan plan) {
    return switch (plan.kind()) {
      case FRAMES -> Wait.frames(plan.operand());
      case SECONDS -> Wait.seconds(plan.seconds());
      case CONDITION ->
          plan.operand() == 0 ? Wait.until(() -> poll(actor)) : Wait.custom(since -> !poll(actor));
      case SIGNAL -> signals.get(plan.operand());
      case RECEIVE -> channels.get(plan.operand()).receive();
      case SEND -> channels.get(plan.operand()).send(-actor);
      case FUTURE -> Routine.from(futures.get(plan.operand()));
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
      case 2 -> Routine.timeout(1e300, Routine.race(awaitable));
      case 3 -> handingOver(awaitable);
      default -> awaitable;
    };
  }

  @Coroutine
  static <T> Routine<T> nested(Awaitable<T> awaitable) {
    T result = Co.await(awaitable);
    return Co.result(result);
  }

  @Coroutine
  static <T> Routine<T> handingOver(Awaitable<T> awaitable) {
    return nested(awaitable);
  }

  @Override
  void start(int actor, int scope) {
    jobs.put(actor, scopes.get(scope).start("#" + actor, actor(actor)));
  }

  @Override
  void post(int actor, int scope) {
    jobs.put(actor, scopes.get(scope).post(actor(actor)));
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
  void newScope(int parent) {
    scopes.add(scopes.get(parent).newScope());
  }

  @Override
  void close(int scope) {
    scopes.get(scope).close();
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
  void hold(int scope) {
    holds.add(scopes.get(scope).hold());
  }

  @Override
  void release(int hold) {
    holds.get(hold).close();
  }

  @Override
  void setSpeed(int scope, double speed) {
    scopes.get(scope).setTimeScale(speed);
  }

  @Override
  Object skip(int scope, int frames) {
    try {
      return scopes.get(scope).skip(frames / 60.0);
    } catch (IllegalStateException e) {
      return "refused";
    }
  }

  @Override
  void fire(int signal, int value) {
    signals.get(signal).fire(value);
  }

  @Override
  boolean offer(int channel, int value) {
    return channels.get(channel).offer(value);
  }

  @Override
  void closeChannel(int channel) {
    channels.set(channel, new Channel<>(CAPACITY)).close();
  }

  @Override
  void complete(int index, Object outcome) {
    CompletableFuture<Object> future = futures.set(index, new CompletableFuture<>());
    if (outcome instanceof Mishap mishap) {
      future.completeExceptionally(mishap);
    } else {
      future.complete(outcome);
    }
  }

  @Override
  void update(double delta) {
    scheduler.update(delta);
  }

  @Override
  void rest() {
    if (restoresAtRest && !stage.isClosed()) {
      try {
        scheduler.restore(stage.snapshot());
        restores++;
      } catch (SnapshotException e) {
        if (!e.getMessage().contains("a future") && !e.getMessage().contains("posted")) {
          throw e;
        }
      }
    }
  }

  @Override
  Job.State state(int actor) {
    return jobs.get(actor).state();
  }

  @Override
  double time(int scope) {
    return scopes.get(scope).time();
  }
}
