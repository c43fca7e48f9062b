package dev.coyield.behaviour;

import dev.coyield.Job;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** The scheduling rules in their plainest form: one list of actors, countdowns, and sorting. */
final class ModelWorld extends World {
  private static final long QUARTER = 1_000_000;

  private static final class Actor {
    final int id;
    final int scope;
    Job.State ending;
    boolean executing;
    boolean marked;
    boolean pausedItself;
    boolean paused;

    /** What it waits for, or null if it is executing, woken or done. */
    Kind kind;

    long operand;
    long ticket;
    long firstFrame;
    Object received;

    Actor(int id, int scope) {
      this.id = id;
      this.scope = scope;
    }
  }

  private final List<Actor> actors = new ArrayList<>();
  private final Deque<Actor> woken = new ArrayDeque<>();
  private final boolean[] pausedScopes = new boolean[PARENTS.size()];
  private long frame;
  private long tickets;
  private int calls;

  ModelWorld(long seed) {
    super(seed);
  }

  @Override
  void start(int id, int scope) {
    Actor actor = new Actor(id, scope);
    actors.add(actor);
    followPauses();
    if (actor.paused) {
      suspend(actor, Kind.FRAMES, 1);
    } else {
      call(() -> run(actor));
    }
  }

  @Override
  void stop(int id) {
    Actor actor = actors.get(id);
    if (actor.ending == null && !actor.marked) {
      actor.marked = true;
      if (!actor.executing) {
        call(() -> end(actor));
      }
    }
  }

  @Override
  void stopAll(int scope) {
    List<Actor> inside =
        actors.stream()
            .filter(actor -> isInside(actor.scope, scope))
            .sorted(Comparator.comparingInt(actor -> actor.scope))
            .toList();
    call(() -> inside.forEach(actor -> stop(actor.id)));
  }

  @Override
  void setPaused(int id, boolean paused) {
    actors.get(id).pausedItself = paused;
    followPauses();
  }

  @Override
  void setScopePaused(int scope, boolean paused) {
    pausedScopes[scope] = paused;
    followPauses();
  }

  @Override
  void fire(int signal, int value) {
    call(() -> wakeAll(Kind.SIGNAL, signal, value));
  }

  @Override
  void update(int quarters) {
    frame++;
    for (Actor actor : actors) {
      if (!actor.paused && actor.kind == Kind.FRAMES) {
        actor.operand--;
      } else if (!actor.paused && actor.kind == Kind.QUARTERS) {
        actor.operand -= quarters * QUARTER;
      }
    }
    for (Kind kind : List.of(Kind.FRAMES, Kind.QUARTERS, Kind.THIRD_FRAME)) {
      for (Actor actor : waitersOf(kind)) {
        boolean due = kind == Kind.THIRD_FRAME ? frame % 3 == 0 : actor.operand <= 0;
        if (due && actor.kind == kind && !actor.paused && actor.firstFrame <= frame) {
          call(() -> run(actor));
        }
      }
    }
  }

  @Override
  Job.State state(int id) {
    Actor actor = actors.get(id);
    return actor.ending != null ? actor.ending : actor.paused ? Job.State.PAUSED : Job.State.ACTIVE;
  }

  private void call(Runnable action) {
    calls++;
    action.run();
    while (calls == 1 && !woken.isEmpty()) {
      run(woken.remove());
    }
    calls--;
  }

  private void run(Actor actor) {
    actor.kind = null;
    actor.executing = true;
    while (true) {
      Plan plan = act(actor.id, actor.received);
      actor.received = null;
      if (plan.kind() == Kind.END || actor.marked) {
        end(actor);
        return;
      }
      if (plan.kind() != Kind.JOB || actors.get(plan.operand()).ending == null) {
        // A timer is due when all but a millionth has passed.
        long unit = plan.kind() == Kind.QUARTERS ? QUARTER - 1 : 1;
        suspend(actor, plan.kind(), plan.kind() == Kind.THIRD_FRAME ? 0 : plan.operand() * unit);
        return;
      }
      actor.received = outcome(actors.get(plan.operand()));
      if (actor.paused) {
        suspend(actor, Kind.FRAMES, 1);
        return;
      }
    }
  }

  private void suspend(Actor actor, Kind kind, long operand) {
    actor.executing = false;
    actor.kind = kind;
    actor.operand = operand;
    actor.ticket = ++tickets;
    actor.firstFrame = frame + 1;
  }

  private void end(Actor actor) {
    actor.kind = null;
    actor.executing = true;
    woken.remove(actor);
    if (entered.contains(actor.id)) {
      cleanUp(actor.id);
    }
    actor.ending = actor.marked ? Job.State.STOPPED : Job.State.COMPLETED;
    wakeAll(Kind.JOB, actor.id, outcome(actor));
  }

  private static String outcome(Actor ended) {
    return ended.marked ? "cancelled" : "result";
  }

  private void wakeAll(Kind kind, int source, Object value) {
    for (Actor actor : waitersOf(kind)) {
      if (actor.operand == source) {
        actor.received = value;
        actor.kind = null;
        woken.add(actor);
      }
    }
    followPauses();
  }

  private List<Actor> waitersOf(Kind kind) {
    return actors.stream()
        .filter(actor -> actor.kind == kind)
        .sorted(
            Comparator.<Actor>comparingLong(actor -> kind == Kind.QUARTERS ? actor.operand : 0)
                .thenComparingLong(actor -> actor.ticket))
        .toList();
  }

  private void followPauses() {
    // In the order of the scopes, since polled waits line up anew as they are resumed.
    for (Actor actor :
        actors.stream()
            .filter(a -> a.ending == null)
            .sorted(Comparator.comparingInt(a -> a.scope))
            .toList()) {
      boolean before = actor.paused;
      actor.paused =
          actor.pausedItself
              || IntStream.range(0, PARENTS.size())
                  .anyMatch(scope -> pausedScopes[scope] && isInside(actor.scope, scope));
      if (actor.paused && woken.remove(actor)) {
        actor.kind = Kind.FRAMES;
        actor.operand = 1;
      } else if (before && !actor.paused) {
        actor.firstFrame = frame + 1;
        if (actor.kind == Kind.THIRD_FRAME) {
          actor.ticket = ++tickets;
        }
      }
    }
  }

  private static boolean isInside(int scope, int outer) {
    return scope == outer || (scope > 0 && isInside(PARENTS.get(scope), outer));
  }
}
