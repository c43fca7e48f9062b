package dev.coyield.processor.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * The rules of stopping, for the twin of a coroutine that waits. Its {@code finally} blocks say
 * when they begin and end, and each suspension point asks here whether it goes on.
 */
final class Stops {
  private static final int NOBODY = -1;

  private final Suspensions suspensions;

  /** The exception that is pending for each block under way, outermost first. It may be null. */
  private final List<Throwable> finalizers = new ArrayList<>();

  private Throwable leaving;
  private boolean isDeferred;

  /** How many routines lie around the one that runs, and around the one that is unwinding. */
  private int depth;

  private int unwinding = NOBODY;

  /** The program is an async generator, and its loop has been left. */
  private boolean isClosing;

  Stops(Suspensions suspensions) {
    this.suspensions = suspensions;
  }

  /** Notes the exception with which a try, or its finally, is about to end. */
  void leaveWith(Throwable failure) {
    leaving = failure instanceof Blocking.Stop ? null : failure;
  }

  /** Returns the pending exception, or null. */
  Throwable enterFinally() {
    Throwable pending = takeLeaving();
    finalizers.add(pending);
    return pending;
  }

  void leaveFinally() {
    Throwable own = takeLeaving();
    Throwable pending = finalizers.remove(finalizers.size() - 1);
    if (isDeferred && finalizers.isEmpty()) {
      isDeferred = false;
      suspensions.abandon(pending);
      suspensions.abandon(own);
      throw unwind();
    }
  }

  private Throwable takeLeaving() {
    Throwable failure = leaving;
    leaving = null;
    return failure;
  }

  /** Comes before any wait, also for something that has finished. */
  void reachPoint() {
    if (isClosing || suspensions.isDetached()) {
      return;
    } else if (suspensions.wasKilled()) {
      suspensions.forget();
      unwinding = depth;
      throw new IllegalStateException("suspended after a kill");
    } else if (suspensions.wasStopped() && finalizers.isEmpty()) {
      suspensions.forget();
      throw unwind();
    }
  }

  /** Acts on the stop or kill that comes during a wait. */
  void stop() {
    if (suspensions.wasKilled() || finalizers.isEmpty()) {
      finalizers.forEach(suspensions::abandon);
      suspensions.interrupt();
      throw unwind();
    }
    isDeferred = true;
  }

  /** Comes before an emit. If a stop is waiting, the loop is left before it sees the element. */
  void reachEmit() {
    if (isClosing || unwinding != NOBODY) {
      throw new IllegalStateException("emitted during clean-up");
    } else if (isDeferred) {
      throw close();
    }
  }

  boolean isClosing() {
    return isClosing;
  }

  /** Stops an async generator at its emit, even inside a finally. */
  Blocking.Stop close() {
    isClosing = true;
    isDeferred = false;
    finalizers.forEach(suspensions::abandon);
    return new Blocking.Stop();
  }

  private Blocking.Stop unwind() {
    unwinding = depth;
    return new Blocking.Stop();
  }

  /** Runs a nested routine. If that is stopped, its caller unwinds however it ends. */
  <T> T call(Callable<T> child) {
    T result = null;
    Throwable failure = null;
    depth++;
    try {
      result = child.call();
    } catch (Throwable thrown) {
      failure = thrown;
    }
    depth--;
    if (unwinding > depth) {
      suspensions.report(failure instanceof Blocking.Stop ? null : failure);
      finalizers.forEach(suspensions::abandon);
      throw unwind();
    } else if (failure != null) {
      throw Props.rethrow(failure);
    }
    return result;
  }
}
