package dev.coyield.engine;

import java.util.List;

/**
 * All of pausing. A job that is paused, or whose scope is, is frozen: its fibers are out of the
 * agenda, and remember how much of their waits is left. They stay in the queues of events.
 */
public final class Pausing {
  private Pausing() {}

  /** Tells whether the job is paused for any reason. Any thread may ask. */
  public static boolean isPaused(JobFiber job) {
    return job.timeline.paused || isPausedItself(job);
  }

  public static boolean isPausedItself(JobFiber job) {
    JobExtras extras = job.extras;
    return extras != null && extras.paused;
  }

  /** Pauses or resumes a job, and its own scope with it. */
  public static void setPaused(JobFiber job, boolean paused) {
    JobExtras extras = job.extras();
    extras.paused = paused;
    follow(job);
    if (extras.ownScope != null) {
      follow(extras.ownScope);
    }
  }

  public static void setPaused(Timeline scope, boolean paused) {
    scope.pausedItself = paused;
    follow(scope);
  }

  /** Pauses the hold's scope until {@link #release}. */
  public static void take(Pause hold) {
    if (hold.scope.holds.add(hold)) {
      hold.scope.trackHolds();
      follow(hold.scope);
    }
  }

  public static void release(Pause hold) {
    if (hold.scope.holds.remove(hold)) {
      hold.scope.trackHolds();
      follow(hold.scope);
    }
  }

  static boolean isFrozen(Fiber fiber) {
    return fiber.job().status == JobFiber.FROZEN;
  }

  /** Keeps a fiber of a frozen job, which could run now, for the update after the pause. */
  static void holdBack(Fiber fiber) {
    fiber.state = States.READY;
    fiber.agenda().add(fiber);
  }

  /** Brings a scope, those inside it and their jobs in line with the reasons to be paused. */
  static void follow(Timeline scope) {
    List<Timeline> changed = scope.subtree(Pausing::updatePaused);
    for (JobFiber job : Timeline.jobsOf(changed)) {
      follow(job);
    }
  }

  /** Returns whether that has changed anything. */
  static boolean updatePaused(Timeline scope) {
    boolean paused =
        scope.pausedItself
            || !scope.holds.isEmpty()
            || (scope.owner != null && isPausedItself(scope.owner))
            || (scope.parent != null && scope.parent.paused);
    if (paused == scope.paused) {
      return false;
    }
    scope.settleTime();
    scope.paused = paused;
    return true;
  }

  private static void follow(JobFiber job) {
    boolean paused = isPaused(job);
    if (paused == isFrozen(job)) {
      return;
    }
    job.status = paused ? JobFiber.FROZEN : JobFiber.LIVE;
    job.startedAt += paused ? -job.timeline.now() : job.timeline.now();
    for (Fiber fiber : Frames.withChildren(job)) {
      if (paused) {
        job.agenda().takeOut(fiber);
      } else {
        if (fiber.state == States.POLLED) {
          fiber.ticket = ++job.loop().lastTicket; // It goes last among the polled waits.
        }
        job.agenda().putBack(fiber);
      }
    }
  }
}
