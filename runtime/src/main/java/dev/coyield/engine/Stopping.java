package dev.coyield.engine;

import java.util.List;

/**
 * All of stopping. A stop is requested of a fiber, and then delivered to each of its routines in
 * turn, innermost first, as a {@link Failure#STOP}. A {@link Fork} passes it on to its children.
 */
public final class Stopping {
  static final byte NO = 0;
  private static final byte REQUESTED = 1;

  /** The top routine has been told, so it is running its clean-up. */
  private static final byte CLEANING_UP = 2;

  private Stopping() {}

  public static boolean isRequested(Fiber fiber) {
    return fiber.stopping != NO || fiber.job().stopping != NO;
  }

  /** Stops a job now or, if it is executing, at its next suspension point. */
  public static void stop(BaseJob job) {
    if (Jobs.hasEnded(job) || isRequested(job)) {
      return;
    }
    job.stopping = REQUESTED;
    if (!job.executing) {
      if (job.state == States.POSTED) {
        job.loop().inbox.remove(job);
      }
      Requests.cancel(job);
      job.loop().enterAndRun(job);
    }
  }

  /** For a {@link Fork}: asks to run a child's clean-up, and then to go on. */
  public static void stopChild(Part child) {
    child.stopping = REQUESTED;
    Requests.cancel(child);
    Requests.call(child);
  }

  /** Stops jobs in one call, so that one on the list is not woken by the end of another. */
  public static void stopEach(RunLoop loop, List<BaseJob> jobs) {
    RunLoop outer = loop.enter();
    try {
      for (BaseJob job : jobs) {
        stop(job);
      }
    } finally {
      loop.leave(outer);
    }
  }

  /** Closes a scope and those inside it, and stops their jobs and pending posts. */
  public static void close(ScopeNode root) {
    if (root.closed) {
      return;
    }
    // All are closed first, so a job that ends finds its own scope closed and does not recurse.
    List<ScopeNode> scopes = root.subtree();
    List<BaseJob> jobs = ScopeNode.jobsOf(scopes);
    jobs.addAll(root.loop.inbox.close(scopes));
    try {
      stopEach(root.loop, jobs);
    } finally {
      for (ScopeNode scope : scopes) {
        scope.detachIfEmpty();
      }
    }
  }

  /** Stops a job that no scheduler has seen, on any thread. */
  static void stopUnseen(BaseJob job) {
    Routines.pop(job);
    Throwable thrown = Failure.thrownIn(job.outcome);
    job.outcome = null;
    job.status = BaseJob.ENDED;
    if (thrown != null) {
      job.loop().inbox.addTask(() -> job.loop().reporter.report(job, thrown));
    }
  }

  /** Arranges that the top routine of a stopping fiber is told so, once, in its next step. */
  static void deliver(Fiber fiber) {
    if (isRequested(fiber) && fiber.stopping != CLEANING_UP) {
      fiber.stopping = CLEANING_UP;
      fiber.outcome = Failure.STOP;
    }
  }

  /** Takes back the request of a stopping fiber. In clean-up, the request is an error. */
  static void refuseSuspension(Fiber fiber) {
    Requests.cancel(fiber);
    if (fiber.stopping == CLEANING_UP) {
      fiber.outcome =
          Routines.raise(
              fiber,
              new IllegalStateException(
                  "A routine cannot suspend while it is being stopped. Start clean-up that takes"
                      + " time as a job of its own."));
    }
  }

  /** Keeps the outcome of a stopped routine from the one that waits for it. */
  static void afterFinish(Fiber fiber) {
    if (fiber.stopping == CLEANING_UP) {
      fiber.stopping = REQUESTED;
    }
    if (isRequested(fiber)) {
      dropOutcome(fiber);
    }
  }

  /** Unwinds a job that its own condition has stopped. */
  static void afterPoll(Fiber fiber) {
    dropOutcome(fiber);
    Requests.cancel(fiber);
    fiber.loop().run(fiber);
  }

  private static void dropOutcome(Fiber fiber) {
    Throwable thrown = Failure.thrownIn(fiber.outcome);
    BaseJob job = fiber.job();
    fiber.outcome = null;
    if (thrown != null && isRequested(job)) {
      job.extras().cleanUpFailures.add(thrown);
    } else if (thrown != null) {
      job.loop().reporter.report(job, thrown);
    }
  }

  public static boolean endsDeferral(Fiber fiber) {
    return false;
  }

  public static void abandon(Fiber fiber, Throwable pending) {
    fiber.job().extras().cleanUpFailures.add(pending);
  }

  public static boolean isUnwinding(Fiber fiber) {
    return fiber.stopping == CLEANING_UP;
  }
}
