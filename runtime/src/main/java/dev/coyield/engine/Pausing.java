package dev.coyield.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All of pausing. A job that is paused, or whose scope is, is frozen: its fibers are out of the
 * agenda, and remember how much of their waits is left. They stay in the queues of events.
 */
public final class Pausing {
  private Pausing() {}

  /** Tells whether the job is paused for any reason. Any thread may ask. */
  public static boolean isPaused(BaseJob job) {
    return job.scope.paused || isPausedItself(job);
  }

  public static boolean isPausedItself(BaseJob job) {
    JobExtras extras = job.extras;
    return extras != null && extras.paused;
  }

  /** Pauses or resumes a job, and its own scope with it. */
  public static void setPaused(BaseJob job, boolean paused) {
    JobExtras extras = job.extras();
    extras.paused = paused;
    follow(job);
    if (extras.ownScope != null) {
      follow(extras.ownScope);
    }
    job.loop().replan();
  }

  static void endOwnPause(BaseJob job) {
    if (isPausedItself(job)) {
      setPaused(job, false);
    }
  }

  /** Ends the pause and the holds of a scope that has been closed. */
  static void endPauses(ScopeNode scope) {
    if (scope.paused) {
      new ArrayList<>(scope.holds).forEach(hold -> Resources.close(hold, false));
      setPaused(scope, false);
    }
  }

  public static void setPaused(ScopeNode scope, boolean paused) {
    scope.pausedItself = paused && !scope.closed;
    follow(scope);
  }

  /** Pauses a scope until {@link #release}. */
  static void take(BaseHold hold, ScopeNode scope) {
    if (!scope.closed) {
      hold.paused = scope;
      scope.holds.add(hold);
      follow(scope);
    }
  }

  static void release(BaseHold hold) {
    ScopeNode scope = hold.paused;
    if (scope != null) {
      hold.paused = null;
      scope.holds.remove(hold);
      follow(scope);
    }
  }

  /** Closes a hold, if this thread may. */
  public static void close(BaseHold hold) {
    if (hold.paused != null) {
      hold.paused.loop.checkThread();
    }
    Resources.close(hold, false);
  }

  /** Returns the name of the job that took a hold, or null if none did. */
  public static @Nullable String takerNameOf(BaseHold hold) {
    return hold.takerName;
  }

  static boolean isFrozen(Fiber fiber) {
    return fiber.job().frozen;
  }

  /** Keeps a fiber of a frozen job, which could run now, for the update after the pause. */
  static void holdBack(Fiber fiber) {
    fiber.state = States.READY;
    fiber.agenda().add(fiber);
  }

  /** Brings a scope, those inside it and their jobs in line with the reasons to be paused. */
  static void follow(ScopeNode scope) {
    List<ScopeNode> changed = scope.subtree(Pausing::updatePaused);
    for (BaseJob job : ScopeNode.jobsOf(changed)) {
      follow(job);
    }
    scope.loop.replan();
  }

  /** Returns whether that has changed anything. */
  static boolean updatePaused(ScopeNode scope) {
    boolean paused =
        scope.pausedItself
            || !scope.holds.isEmpty()
            || (scope.owner != null && !scope.closed && isPausedItself(scope.owner))
            || (scope.parent != null && scope.parent.paused);
    if (paused == scope.paused) {
      return false;
    }
    scope.settleTime();
    scope.paused = paused;
    return true;
  }

  private static void follow(BaseJob job) {
    boolean paused = isPaused(job);
    if (paused == isFrozen(job)) {
      return;
    }
    job.frozen = paused;
    job.startedAt += paused ? -job.scope.now() : job.scope.now();
    List<Fiber> fibers = Routines.withParts(job);
    if (paused) {
      fibers.forEach(job.agenda()::takeOut);
    } else {
      renewPollTickets(job, fibers);
      fibers.forEach(job.agenda()::putBack);
    }
  }

  /** A poll that is resumed goes last among the polled waits. */
  private static void renewPollTickets(BaseJob job, List<Fiber> fibers) {
    Map<Long, Long> firstTickets = null;
    for (Fiber fiber : fibers) {
      if (fiber.state == States.POLLED) {
        firstTickets = firstTickets == null ? new HashMap<>() : firstTickets;
        firstTickets.put(++job.loop().lastTicket, Requests.firstTicketOf(fiber));
        fiber.ticket = job.loop().lastTicket;
      }
    }
    if (firstTickets != null) {
      job.extras().firstTickets = firstTickets;
    }
  }
}
