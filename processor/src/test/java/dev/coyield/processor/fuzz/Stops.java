package dev.coyield.processor.fuzz;

import java.util.ArrayList;
import java.util.List;

/**
 * The rules of stopping, for the twin of a coroutine that waits. Its {@code finally} blocks say
 * when they begin and end, and each suspension point asks here whether it goes on.
 */
final class Stops {
  private final Suspensions suspensions;

  /** The exception that is pending for each block under way, outermost first. It may be null. */
  private final List<Throwable> finalizers = new ArrayList<>();

  private Throwable leaving;
  private boolean isDeferred;

  Stops(Suspensions suspensions) {
    this.suspensions = suspensions;
  }

  /** Notes the exception with which a try, or its finally, is about to end. */
  void leaveWith(Throwable failure) {
    leaving = failure instanceof Blocking.Stop ? null : failure;
  }

  void enterFinally() {
    finalizers.add(takeLeaving());
  }

  void leaveFinally() {
    Throwable own = takeLeaving();
    Throwable pending = finalizers.remove(finalizers.size() - 1);
    if (isDeferred && finalizers.isEmpty()) {
      isDeferred = false;
      suspensions.report(pending);
      suspensions.report(own);
      throw new Blocking.Stop();
    }
  }

  private Throwable takeLeaving() {
    Throwable failure = leaving;
    leaving = null;
    return failure;
  }

  /** Comes before any wait, also for something that has finished. */
  void reachPoint() {
    if (suspensions.wasKilled()) {
      suspensions.forget();
      throw new IllegalStateException("suspended after a kill");
    } else if (suspensions.wasStopped() && finalizers.isEmpty()) {
      suspensions.forget();
      throw new Blocking.Stop();
    }
  }

  /** Acts on the stop or kill that comes during a suspension. */
  void stop() {
    if (suspensions.wasKilled() || finalizers.isEmpty()) {
      finalizers.forEach(suspensions::report);
      suspensions.interrupt();
      throw new Blocking.Stop();
    }
    isDeferred = true;
  }
}
