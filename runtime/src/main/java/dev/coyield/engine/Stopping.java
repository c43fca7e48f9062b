package dev.coyield.engine;

import java.util.List;

/** Stops and kills jobs, and closes scopes. {@link Unwinding} takes each fiber from there. */
public final class Stopping {
  private Stopping() {}

  public static void stop(BaseJob job) {
    stopEach(job.loop(), List.of(job), false);
  }

  public static void kill(BaseJob job) {
    stopEach(job.loop(), List.of(job), true);
  }

  /**
   * Stops or kills a scope's jobs. Those of a {@code Co.scope()} inside it are left to its owner.
   */
  public static void stopAll(ScopeNode scope, boolean kills) {
    stopEach(scope.loop, ScopeNode.jobsOf(scope.subtreeWithoutOwnScopes()), kills);
  }

  /** Stops the jobs of a name, and has those that are started under it wait for them. */
  public static void stopNamed(ScopeNode scope, String name) {
    List<BaseJob> jobs = ScopeNode.jobsOf(scope.subtree());
    jobs.removeIf(job -> !job.jobName().equals(name));
    jobs.forEach(job -> StoppedByName.add(scope, job));
    stopEach(scope.loop, jobs, false);
  }

  /** Closes a scope and those inside it, and stops their jobs and pending posts. */
  public static void close(ScopeNode scope) {
    if (!scope.closed) {
      stopEach(scope.loop, closeScopes(scope), false);
    }
  }

  public static void closeAndKill(ScopeNode scope) {
    stopEach(scope.loop, closeScopes(scope), true);
  }

  /** Closes the own scope of a job whose routines have ended, and returns the jobs to stop. */
  static List<BaseJob> closeOwnScope(BaseJob job) {
    Pausing.endOwnPause(job);
    return closeScopes(Jobs.ownScope(job));
  }

  private static List<BaseJob> closeScopes(ScopeNode root) {
    List<ScopeNode> scopes = root.subtreeWithoutOwnScopes();
    List<BaseJob> jobs = ScopeNode.jobsOf(scopes);
    jobs.addAll(root.loop.inbox.close(scopes));
    for (ScopeNode scope : scopes) {
      Pausing.endPauses(scope);
      scope.setSpeed(scope.speed); // It counts for nothing in a closed scope.
    }
    scopes.forEach(ScopeNode::detachIfEmpty);
    return jobs;
  }

  /** It is one call into the loop, so that one on the list is not woken by the end of another. */
  public static void stopEach(RunLoop loop, List<BaseJob> jobs, boolean kills) {
    RunLoop outer = loop.enter();
    try {
      for (BaseJob job : jobs) {
        if (request(job, kills)) {
          loop.run(job);
        }
      }
    } finally {
      loop.leave(outer);
    }
  }

  /** Marks a job. Returns true if it has left its wait, and the caller has to run it. */
  static boolean request(BaseJob job, boolean kills) {
    if (Jobs.hasEnded(job) || job.top == null) {
      return false;
    }
    if (job.state == States.POSTED) {
      job.loop().inbox.remove(job);
      job.state = States.READY;
    }
    boolean isNew = job.mark() == null;
    Unwinding.mark(job, kills);
    if (isNew || kills) {
      Pausing.endOwnPause(job);
    }
    if (job.executing || !Unwinding.isDue(job)) {
      return false;
    }
    Requests.cancel(job);
    return true;
  }

  /** Stops a job that no scheduler has seen, on any thread. */
  static void stopUnseen(BaseJob job) {
    if (job.top instanceof BuiltInRoutine builtIn) {
      builtIn.discard(job);
    }
    Routines.pop(job);
    Throwable thrown = Failure.thrownIn(Requests.takeOutcome(job));
    job.status = BaseJob.ENDED;
    if (thrown != null) {
      job.loop().reporter.reportFromAnyThread(job, thrown);
    }
  }
}
