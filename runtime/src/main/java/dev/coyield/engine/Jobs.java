package dev.coyield.engine;

import java.util.concurrent.CancellationException;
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

  /** Runs a new job up to its first suspension. */
  public static void start(BaseJob job) {
    RunLoop loop = job.loop();
    RunLoop outer = loop.enter();
    try {
      launch(job);
    } finally {
      loop.leave(outer);
    }
  }

  /** As {@link #start}, when the run loop has been entered. */
  static void launch(BaseJob job) {
    job.state = States.RUNNING;
    admit(job, 0);
    if (Pausing.isFrozen(job)) {
      Pausing.holdBack(job);
    } else {
      job.loop().run(job);
    }
  }

  /** Makes a job of the given age the last one of its scope, frozen if it is paused. */
  static void admit(BaseJob job, long age) {
    boolean paused = Pausing.isPaused(job);
    byte status = paused ? BaseJob.FROZEN : BaseJob.LIVE;
    if (job.status != status) {
      job.status = status;
    }
    job.startedAt = (paused ? 0 : job.scope.now()) - age;
    job.scope.jobs.add(job);
  }

  /** Makes a fiber wait for a job, or gives it the outcome of one that has ended. */
  public static void await(Fiber waiter, BaseJob job) {
    if (hasEnded(job)) {
      waiter.outcome = outcomeFor(waiter, job);
    } else {
      job.loop().checkThread();
      Requests.queue(waiter, job.extras().waiters);
    }
  }

  /** Has the watcher told when the job ends, or at once if it has. Any thread may call this. */
  public static void watch(BaseJob job, Watcher watcher) {
    if (!hasEnded(job)) {
      JobExtras extras = job.extras();
      synchronized (extras) {
        if (!hasEnded(job)) {
          extras.addWatcher(watcher);
          return;
        }
      }
    }
    watcher.jobEnded();
  }

  /** Publishes the outcome of a job's last routine, and tells whoever must know. */
  static void end(BaseJob job) {
    Object ending = Stopping.isRequested(job) ? Failure.STOP : job.outcome;
    Reporter reporter = job.loop().reporter;
    job.outcome = null;
    job.scope.jobs.remove(job);
    job.scope.detachIfEmpty();
    job.setEnding(ending);
    job.status = BaseJob.ENDED;
    JobExtras extras = job.extras;
    boolean awaited = false;
    if (extras != null) {
      ScopeNode own = extras.ownScope;
      extras.ownScope = null;
      if (own != null) {
        Stopping.close(own);
      }
      awaited = wakeWaiters(job, extras.waiters, false);
      awaited |= tellWatchers(job, extras);
      for (Throwable thrown : extras.cleanUpFailures) {
        reporter.report(job, thrown);
      }
      extras.cleanUpFailures.clear();
    }
    Throwable thrown = Failure.thrownIn(ending);
    if (thrown != null && !awaited) {
      reporter.report(job, thrown);
    }
  }

  /** Returns whether any of them will be given the job's outcome. */
  static boolean wakeWaiters(BaseJob job, WaitQueue waiters, boolean inNextUpdate) {
    boolean awaited = false;
    while (waiters.takeFirst() instanceof Fiber waiter) {
      RunLoop loop = waiter.loop();
      awaited |= !(waiter.top instanceof Observer);
      if (loop.allowsThisThread() && inNextUpdate) {
        Rebuilding.wakeInNextUpdate(waiter, outcomeFor(waiter, job));
      } else if (loop.allowsThisThread()) {
        loop.wake(waiter, outcomeFor(waiter, job));
      } else { // Its scheduler has moved to another thread since it began to wait.
        loop.inbox.addTask(
            () -> {
              if (waiter.waitingFor == waiters) {
                loop.wake(waiter, outcomeFor(waiter, job));
              }
            });
      }
    }
    return awaited;
  }

  /** Returns whether any of them was still waiting. */
  static boolean tellWatchers(BaseJob job, JobExtras extras) {
    boolean awaited = false;
    for (Watcher watcher : extras.takeWatchers()) {
      awaited |= watcher.isWaiting();
      try {
        watcher.jobEnded();
      } catch (Throwable thrown) { // A future calls the methods of the exception that it is given.
        job.loop().reporter.report(job, thrown);
      }
    }
    return awaited;
  }

  /** What a fiber resumes with after waiting for a job that has ended. */
  static @Nullable Object outcomeFor(Fiber waiter, BaseJob job) {
    if (waiter.top instanceof Observer) {
      return null;
    }
    Object ending = job.ending();
    return ending == Failure.STOP
        ? Routines.raise(waiter, new CancellationException(job + " was stopped."))
        : ending;
  }
}
