package dev.coyield.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes jobs and scopes apart, and puts them together in a given state, without running any
 * routine. None of the jobs may be executing.
 */
public final class Rebuilding {
  /** Extras are a word, a number and a flag, and from here on jobs and exceptions. */
  private static final int FIRST_EXTRA = 3;

  private Rebuilding() {}

  /** Takes a live job out of its scope and its waits, and hands each of its routines over. */
  public static void dismantle(BaseJob job, Consumer<BaseRoutine> routines) {
    if (job.state == States.POSTED) {
      job.loop().inbox.remove(job);
    }
    job.scope.remove(job, false);
    if (Routines.hasParts(job)) {
      Routines.withParts(job).forEach(fiber -> empty(fiber, routines));
    } else {
      empty(job, routines);
    }
    JobExtras extras = job.extras;
    if (extras != null) {
      if (extras.ownScope != null) {
        extras.ownScope.owner = null;
      }
      Jobs.cutTies(job, extras);
      extras.unreported = List.of();
    }
  }

  private static void empty(Fiber fiber, Consumer<BaseRoutine> routines) {
    Requests.cancel(fiber);
    if (Requests.takeOutcome(fiber) instanceof Claim claim) {
      claim.dismantled();
    }
    if (fiber instanceof Part part) {
      part.startedJobs().forEach(part::forget);
    }
    for (BaseRoutine routine = fiber.top; routine != null; routine = fiber.top) {
      fiber.top = routine.caller;
      Routines.setStarted(routine, true);
      routines.accept(routine);
    }
  }

  /** Gives a job that has no routines its ending, and tells nobody yet. */
  public static void setEnded(BaseJob job, @Nullable Object ending) {
    job.setEnding(ending);
    if (job.scope != null) {
      job.ticket = ++job.loop().lastTicket;
    }
    job.status = BaseJob.ENDED;
  }

  /** Has those who wait for an ended job resume in their next update. */
  public static void wakeWaiters(BaseJob job) {
    JobExtras extras = job.extras;
    WaitQueue waiters = extras == null ? null : extras.waiters;
    while (waiters != null && waiters.first() != null) {
      Fiber waiter = waiters.first();
      if (waiter.loop().allowsThisThread()) {
        waiters.wakeFirstInNextUpdate(Jobs.outcomeFor(waiter, job));
      } else {
        waiters.wakeFirst(Jobs.outcomeFor(waiter, job));
      }
    }
  }

  /** Completes the futures of an ended job, which runs their callbacks. */
  public static void tellWatchers(BaseJob job) {
    JobExtras extras = job.extras;
    if (extras != null && Jobs.hasEnded(job)) {
      JobFutures.completeAll(job, extras);
    }
  }

  /**
   * Has those who wait for a restored or emptied scope, or one around it, resume if that is empty.
   */
  public static void settle(ScopeNode restored) {
    for (ScopeNode scope = restored; scope != null && scope.isEmpty(); scope = scope.parent) {
      while (scope.joiners().first() != null) {
        scope.joiners().wakeFirstInNextUpdate(null);
      }
    }
    restored.detachIfEmpty();
    restored.loop.replan();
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
    if (job.status != BaseJob.ACTIVE) {
      job.status = BaseJob.ACTIVE;
    }
    Carrying.inherit(job);
    JobExtras extras = job.extras;
    if (extras != null) {
      extras.failureShare = null;
    }
    job.depth = 0;
    Jobs.admit(job, age);
    job.setEnding(Failure.STOP);
  }

  /** Returns the queue in which a routine can wait for a job or another source, if any. */
  public static @Nullable WaitQueue queueOf(@Nullable Object source, BaseRoutine waiter) {
    if (source instanceof BaseJob job) {
      return job.waiters();
    }
    WaitQueue own = waiter instanceof BuiltInRoutine builtIn ? builtIn.queue() : null;
    if (own != null) {
      return own.owner == source ? own : null;
    }
    return source instanceof WaitSource awaited ? awaited.waiters() : null;
  }

  /** Whether a fiber only waits for the clean-up of an unsaved job, which snapshots leave out. */
  public static boolean waitsForUnsavedCleanUp(Fiber fiber, BaseJob job) {
    return fiber.top instanceof JoinAll && Jobs.isUnsaved(job);
  }

  /** Makes one of the engine's own stateful objects from its tag, or else gives null. */
  public static @Nullable Stateful blank(String tag) {
    return switch (tag) {
      case Failure.TAG -> new Failure(null);
      case Closing.TAG -> new Closing(() -> {});
      case Bundle.TAG -> new Bundle(null, new ArrayList<>());
      case Share.TAG -> new Share();
      case JoinAll.TAG -> new JoinAll(List.of());
      case Drain.TAG -> new Drain(List.of(), null);
      default -> null;
    };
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

  /**
   * Returns what a snapshot holds of a fiber's stop and of the jobs that it has started, if
   * anything.
   */
  public static @Nullable Object @Nullable [] extrasOf(Fiber fiber) {
    StopMark mark = fiber.mark();
    List<BaseJob> started = fiber instanceof Part part ? part.startedJobs() : List.of();
    if (mark == null && started.isEmpty()) {
      return null;
    }
    List<Object> values = new ArrayList<>();
    values.add(mark == null ? "" : mark.stage.name());
    values.add(mark == null ? 0 : mark.depth);
    values.add(mark != null && mark.kills);
    addSaved(started, values);
    if (fiber instanceof BaseJob job) {
      job.extras().unreported.forEach(failure -> values.add(failure.thrown()));
    }
    return values.toArray();
  }

  /**
   * Returns a scope's name, whether it is closed, and the jobs that were stopped by name, if need
   * be.
   */
  public static @Nullable Object @Nullable [] extrasOf(ScopeNode scope) {
    List<Object> values = new ArrayList<>(List.of(scope.name, 0, scope.closed));
    if (scope.stoppedByName != null) {
      addSaved(scope.stoppedByName.all(), values);
    }
    return values.size() == FIRST_EXTRA && scope.name.isEmpty() && !scope.closed
        ? null
        : values.toArray();
  }

  private static void addSaved(List<BaseJob> jobs, List<@Nullable Object> values) {
    for (BaseJob job : jobs) {
      if (!Jobs.isUnsaved(job)) {
        values.add(job);
      }
    }
  }

  /** Tells whether the values can be the extras of a fiber or scope. */
  public static boolean fitsExtras(@Nullable Object[] values) {
    return values.length >= FIRST_EXTRA
        && values[0] instanceof String
        && values[1] instanceof Integer
        && values[2] instanceof Boolean;
  }

  @SuppressWarnings("NullAway") // They fit.
  public static void loadExtras(Fiber fiber, @Nullable Object @Nullable [] values) {
    if (values == null) {
      return;
    }
    for (StopMark.Stage stage : StopMark.Stage.values()) {
      if (stage.name().equals(values[0])) {
        fiber.setMark(new StopMark((Boolean) values[2]));
        fiber.mark().set(stage, (Integer) values[1]);
      }
    }
    for (int i = FIRST_EXTRA; i < values.length; i++) {
      if (values[i] instanceof Throwable thrown) {
        fiber.job().extras().addUnreported(new Failure(thrown));
      } else if (values[i] instanceof BaseJob job
          && job.top != null
          && fiber instanceof Part part) {
        part.adopt(job);
      }
    }
  }

  @SuppressWarnings("NullAway") // They fit.
  public static void loadExtras(ScopeNode scope, @Nullable Object @Nullable [] values) {
    scope.name = values == null ? "" : (String) values[0];
    if (values != null && (Boolean) values[2]) {
      scope.closed = true;
      Pausing.endPauses(scope);
      Pausing.follow(scope);
      scope.setSpeed(scope.speed);
    }
    for (int i = FIRST_EXTRA; values != null && i < values.length; i++) {
      if (values[i] instanceof BaseJob job && job.top != null) {
        StoppedByName.add(scope, job);
      }
    }
  }
}
