package dev.coyield.engine;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes jobs and scopes apart, and puts them together in a given state, without running any
 * routine. None of the jobs may be executing.
 */
public final class Rebuilding {
  private Rebuilding() {}

  /** Takes a live job out of its scope and its waits, and hands each of its routines over. */
  public static void dismantle(BaseJob job, Consumer<BaseRoutine> routines) {
    if (job.state == States.POSTED) {
      job.loop().inbox.remove(job);
    }
    job.scope.jobs.remove(job);
    if (Routines.hasParts(job)) {
      Routines.withParts(job).forEach(fiber -> empty(fiber, routines));
    } else {
      empty(job, routines);
    }
    JobExtras extras = job.extras;
    if (extras != null && extras.ownScope != null) {
      extras.ownScope.owner = null;
      extras.ownScope = null;
    }
  }

  private static void empty(Fiber fiber, Consumer<BaseRoutine> routines) {
    Requests.cancel(fiber);
    for (BaseRoutine routine = fiber.top; routine != null; routine = fiber.top) {
      fiber.top = routine.caller;
      Routines.setStarted(routine, true);
      routines.accept(routine);
    }
  }

  /** Gives a job that has no routines its ending, and tells nobody yet. */
  public static void setEnded(BaseJob job, @Nullable Object ending) {
    job.setEnding(ending);
    job.status = BaseJob.ENDED;
  }

  /** Has those who wait for an ended job resume in their next update. */
  public static void wakeWaiters(BaseJob job) {
    JobExtras extras = job.extras;
    if (extras != null) {
      Jobs.wakeWaiters(job, extras.waiters, true);
    }
  }

  /** Completes the futures of an ended job, which runs their callbacks. */
  public static void tellWatchers(BaseJob job) {
    JobExtras extras = job.extras;
    if (extras != null && Jobs.hasEnded(job)) {
      Jobs.tellWatchers(job, extras);
    }
  }

  public static void wakeInNextUpdate(Fiber waiter, @Nullable Object outcome) {
    waiter.unlink();
    waiter.waitingFor = null;
    waiter.outcome = outcome;
    waiter.state = States.NEXT_FRAME;
    waiter.agenda().add(waiter);
  }

  /** Closes a scope whose jobs have been dismantled, and returns its pending posts. */
  public static List<BaseJob> close(ScopeNode scope) {
    List<BaseJob> posts = scope.loop.inbox.close(List.of(scope));
    if (scope.owner != null) {
      scope.owner.extras().ownScope = null;
      scope.owner = null;
    }
    scope.unlink();
    return posts;
  }

  /**
   * Opens a scope that has no jobs, as the last one inside a parent or where it is, and sets its
   * time. Call {@link #followPauses} once all holds and owners are as they should be.
   */
  public static void reopen(
      ScopeNode scope, ScopeNode parent, boolean moves, long time, double fraction) {
    if (moves || scope.isAlone()) {
      scope.unlink();
      parent.adopt(scope);
    }
    scope.closed = false;
    scope.base = time;
    scope.remainder = fraction;
    scope.anchorTo(parent.agenda, Math.min(parent.rateOfFrame() * scope.speed, Double.MAX_VALUE));
    scope.totalSpeed = scope.speedInTree();
  }

  /** Sets the scope of a job that has no routines, and whether it is paused itself. */
  public static void reassign(BaseJob job, ScopeNode scope, boolean pausedItself) {
    if (job.scope != scope) { // Storing a reference costs more than comparing it.
      job.scope = scope;
    }
    if (pausedItself || job.extras != null) {
      job.extras().paused = pausedItself;
    }
  }

  public static void setOwner(ScopeNode scope, BaseJob owner) {
    scope.owner = owner;
    owner.extras().ownScope = scope;
  }

  /** Works out whether a scope that has no jobs is paused. Its parent must be up to date. */
  public static void followPauses(ScopeNode scope) {
    Pausing.updatePaused(scope);
    if (scope.paused) {
      scope.anchorTo(scope.agenda, 0);
    }
  }

  /** Makes a job live and the last one of its scope. It needs routines and a wait next. */
  public static void revive(BaseJob job, long age) {
    job.stopping = Stopping.NO;
    job.depth = 0;
    Jobs.admit(job, age);
    job.setEnding(Failure.STOP);
  }

  /** Returns the queue in which a routine can wait for a job or another source, if any. */
  public static @Nullable WaitQueue queueOf(@Nullable Object source, BaseRoutine waiter) {
    if (source instanceof BaseJob job) {
      return job.extras().waiters;
    }
    WaitQueue own = waiter instanceof BuiltInRoutine builtIn ? builtIn.queue() : null;
    if (own != null) {
      return own.owner == source ? own : null;
    }
    return source instanceof WaitSource awaited ? awaited.waiters() : null;
  }

  /** Returns the contents of a channel or of permits, and null for anything else. */
  public static @Nullable Stateful contentsOf(@Nullable Object value) {
    return value instanceof WaitSource source ? source.contents() : null;
  }

  /** Files a fiber under its request, behind all others, to run from the next update on. */
  public static void file(Fiber fiber) {
    if (fiber.state == States.QUEUED) {
      fiber.agenda().add(fiber);
    } else if (Pausing.isFrozen(fiber)) {
      fiber.ticket = ++fiber.loop().lastTicket;
    } else if (fiber.state == States.FRAMES && fiber.timeLeft() == 1) {
      fiber.state = States.NEXT_FRAME;
      fiber.agenda().add(fiber);
    } else {
      fiber.ticket = ++fiber.loop().lastTicket;
      fiber.agenda().putBack(fiber);
    }
  }
}
