package dev.coyield.engine;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The life of a job: its start, its end, and those who wait for that. */
public final class Jobs {
  private Jobs() {}

  public static BaseJob jobOf(Fiber fiber) {
    return fiber.job();
  }

  public static ScopeNode scopeOf(Fiber fiber) {
    return fiber.job().scope;
  }

  /** As {@link #scopeOf}, for a job that may have been deserialised. */
  public static ScopeNode startedIn(BaseJob job) {
    if (job.scope == null) {
      throw new IllegalStateException(
          job + " has been deserialised, and has no scope until it is restored.");
    }
    return job.scope;
  }

  public static boolean hasEnded(BaseJob job) {
    return job.status == BaseJob.ENDED;
  }

  public static void checkThread(BaseJob job) {
    if (job.scope != null) {
      job.loop().checkThread();
    }
  }

  /** Returns how a job has ended: a result or a {@link Failure}. */
  public static @Nullable Object endingOf(BaseJob job) {
    return job.ending();
  }

  /** Returns the nanoseconds of its scope's time since it started, pauses left out. */
  public static long ageOf(Fiber fiber) {
    BaseJob job = fiber.job();
    return (Pausing.isFrozen(job) ? 0 : job.scope.now()) - job.startedAt;
  }

  /** Returns the scope for a job's background work, which is made when it is first needed. */
  public static ScopeNode ownScope(BaseJob job) {
    JobExtras extras = job.extras();
    if (extras.ownScope == null) {
      extras.ownScope = new ScopeNode(job.scope, job);
    }
    return extras.ownScope;
  }

  /** Tells whether a job, or a part, has been told to stop and has not ended. */
  public static boolean isMarked(Fiber fiber) {
    return fiber.mark() != null;
  }

  public static boolean isStopping(BaseJob job) {
    return isMarked(job);
  }

  /** Returns its scope for background work if it has one, and makes none. */
  public static @Nullable ScopeNode ownScopeIfAny(BaseJob job) {
    JobExtras extras = job.extras;
    return extras == null ? null : extras.ownScope;
  }

  /** Tells whether snapshots leave it out. */
  public static boolean isUnsaved(BaseJob job) {
    JobExtras extras = job.extras;
    return extras != null && extras.unsaved;
  }

  public static void setUnsaved(BaseJob job) {
    job.extras().unsaved = true;
  }

  /** Notes the age at which a tween that has just ended was due, until the job suspends. */
  public static void setTweenDue(Fiber fiber, long age) {
    fiber.job().extras().tweenDue = age;
  }

  /** Returns the age from which a tween counts that starts now. */
  public static long tweenStart(Fiber fiber) {
    JobExtras extras = fiber.job().extras;
    return extras == null || extras.tweenDue == Clock.NEVER ? ageOf(fiber) : extras.tweenDue;
  }

  /** Runs a new job up to its first suspension. */
  public static void start(BaseJob job) {
    RunLoop loop = job.loop();
    RunLoop outer = loop.enter();
    try {
      Part.noteStart(job);
      launch(job);
    } finally {
      loop.leave(outer);
    }
  }

  /** As {@link #start}, when the run loop has been entered. */
  static void launch(BaseJob job) {
    job.state = States.RUNNING;
    admit(job, 0);
    if (job.scope.stoppedByName != null) {
      List<BaseJob> before = job.scope.stoppedByName.named(job.jobName());
      if (!before.isEmpty()) {
        Routines.pushAgain(job, new JoinAll(before));
      }
    }
    if (Pausing.isFrozen(job)) {
      Pausing.holdBack(job);
    } else {
      job.loop().run(job);
    }
  }

  /** Makes a job of the given age the last one of its scope, frozen if it is paused. */
  static void admit(BaseJob job, long age) {
    job.frozen = Pausing.isPaused(job);
    job.startedAt = (job.frozen ? 0 : job.scope.now()) - age;
    job.scope.add(job);
  }

  /** Makes a fiber wait for a job, or gives it the outcome of one that has ended. */
  public static void await(Fiber waiter, BaseJob job) {
    if (hasEnded(job)) {
      waiter.outcome = outcomeFor(waiter, job);
    } else {
      job.loop().checkThread();
      job.waiters().park(waiter);
    }
  }

  /** Returns a new future of the job's outcome. Any thread may call this. */
  public static <T extends @Nullable Object> CompletableFuture<T> futureOf(BaseJob job) {
    JobFutures.Entry<T> future = new JobFutures.Entry<>();
    JobFutures.watch(job, future);
    return future;
  }

  /** Publishes the outcome of a job that has nothing left to do, and tells whoever must know. */
  static void end(BaseJob job) {
    Object ending = Claim.take(job, Requests.takeOutcome(job));
    Throwable thrown = Failure.thrownIn(ending);
    JobExtras extras = job.extras;
    Share share = thrown == null || extras == null ? null : new Share();
    if (extras != null) {
      cutTies(job, extras);
    }
    if (share != null) {
      job.extras().failureShare = share;
      share.owe();
    }
    job.setEnding(ending);
    job.ticket = ++job.loop().lastTicket; // It tells a rollback which jobs have ended since.
    job.status = BaseJob.ENDED;
    extras = job.extras; // Another thread may have asked for a future just now.

    if (extras != null && extras.waiters != null) {
      for (Fiber waiter = extras.waiters.first(); waiter != null; waiter = extras.waiters.first()) {
        extras.waiters.wakeFirst(outcomeFor(waiter, job));
      }
    }
    job.scope.remove(job, true);
    job.scope.detachIfEmpty();
    boolean isSeen = extras != null && JobFutures.completeAll(job, extras);

    Reporter reporter = job.loop().reporter;
    if (extras != null && !extras.unreported.isEmpty()) {
      List<Failure> failures = extras.unreported;
      extras.unreported = List.of();
      failures.forEach(failure -> failure.report(reporter, job));
    }
    if (share != null && isSeen) {
      share.resolve();
    }
    if (thrown != null && !isSeen && (share == null || share.resolveIfOrphaned())) {
      reporter.report(job, thrown);
    }
  }

  /** Takes a job that is ending out of all that refers to it, but its scope. */
  static void cutTies(BaseJob job, JobExtras extras) {
    if (extras.starter != null) {
      extras.starter.forget(job);
    }
    if (!extras.blocksNameIn.isEmpty()) {
      StoppedByName.forget(job, extras);
    }
    extras.ownScope = null;
    extras.mark = null;
  }

  /** What a fiber resumes with after waiting for a job that has ended. */
  static @Nullable Object outcomeFor(Fiber waiter, BaseJob job) {
    Object ending = waiter.top instanceof Observer ? null : job.ending();
    if (ending == Failure.STOP) {
      Throwable stopped = new CancellationException(job + " was stopped.");
      return Failure.harmless(Routines.raise(waiter, stopped).thrown());
    }
    if (!(ending instanceof Failure failure)) {
      return ending;
    }
    JobExtras extras = job.extras;
    failure.share = extras == null ? null : extras.failureShare;
    if (failure.share == null) { // Nobody was waiting, so it has been reported.
      return Failure.harmless(failure.thrown());
    }
    failure.share.join();
    failure.job = job;
    failure.keepTrace();
    return failure;
  }
}
