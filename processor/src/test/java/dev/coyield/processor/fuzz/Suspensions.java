package dev.coyield.processor.fuzz;

import dev.coyield.Job;
import dev.coyield.Scheduler;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Counts the suspensions of one run and applies its plan, for the coroutine and the twin alike. */
final class Suspensions {
  private final Plan plan;
  private final Trace trace;
  private final List<Throwable> failures = new ArrayList<>();

  /** The suspensions that waited for a future. */
  private final BitSet futures = new BitSet();

  private int count;
  private int detached;
  private boolean wasLeft;
  private boolean wasInterrupted;
  private CompletableFuture<Object> pending;
  private Object value;
  private Exception undelivered;

  Suspensions(Plan plan, Trace trace) {
    this.plan = plan;
    this.trace = trace;
  }

  /** Notes the operand of the coming suspension; the future is null if it has finished already. */
  @SuppressWarnings("unchecked")
  <T> void expect(CompletableFuture<T> future, T result) {
    value = result;
    if (!isDetached()) {
      pending = (CompletableFuture<Object>) future;
    } else if (future != null) {
      future.complete(result);
    }
  }

  /** Runs a block that plain code has started. Its waits are not counted, and never disturbed. */
  <T> T detached(Callable<T> block) {
    detached++;
    try {
      return block.call();
    } catch (Exception failure) {
      throw Props.rethrow(failure);
    } finally {
      detached--;
    }
  }

  boolean isDetached() {
    return detached > 0;
  }

  boolean isPending() {
    return pending != null;
  }

  Object value() {
    return value;
  }

  int count() {
    return count;
  }

  /** Counts a suspension, and tells whether the run is to be stopped there. */
  boolean suspendAndStop() {
    trace.add("suspension " + ++count);
    return count == plan.stopAt();
  }

  boolean wasStopped() {
    return plan.stopAt() > 0 && count >= plan.stopAt();
  }

  boolean wasKilled() {
    return wasStopped() && plan.kills();
  }

  /** Notes that the twin has left the current suspension without waiting. */
  void interrupt() {
    wasInterrupted = true;
    forget();
  }

  /** Drops the operand of a suspension that the twin has not made. */
  void forget() {
    pending = null;
  }

  /** Ends what the twin waits for, and returns its failure or null. A frame cannot fail. */
  Exception settle() {
    futures.set(count, pending != null);
    CompletableFuture<Object> future = pending;
    pending = null;
    if (future == null) {
      return null;
    }
    Exception failure = plan.failure(count);
    if (failure == null) {
      future.complete(value);
    } else {
      future.completeExceptionally(failure);
    }
    return failure;
  }

  /**
   * Takes a job past its current suspension. Only the twin knows whether a stop ends that wait, and
   * whether the last future is still waited for.
   */
  void advance(Job<?> job, Scheduler scheduler, Suspensions twin) {
    if (suspendAndStop()) {
      if (plan.kills()) {
        job.kill();
      } else {
        job.stop();
      }
      if (twin.wasInterrupted) {
        return;
      }
    }
    if (twin.futures.get(count)) {
      settle();
    }
    scheduler.update(0.01);
  }

  /** Notes a failure that has left the run, or that {@code onError} is told. Null is none. */
  void report(Throwable failure) {
    if (failure != null) {
      failures.add(failure);
    }
  }

  /** Notes a pending exception that a stop discards, once. */
  void abandon(Throwable pending) {
    if (!failures.contains(pending)) {
      report(pending);
    }
  }

  /** Takes an async generator's element, and tells whether its loop is to be left now. */
  boolean takeAndLeave(Object element) {
    wasLeft = takeAndStop(element);
    return wasLeft;
  }

  /** Whether the run ends by itself, and not by a stop of its job. */
  boolean completes() {
    return wasLeft || !wasStopped();
  }

  /** Ends the trace. The order in which failures are reported is the runtime's choice. */
  void end(Object[] fields) {
    trace.addInAnyOrder("threw", failures);
    trace.add(wasStopped() ? "stopped" : "ended", fields);
  }

  /** Takes a generator's element, and tells whether the generator is to be closed now. */
  boolean takeAndStop(Object element) {
    trace.add("element", element);
    boolean stop = suspendAndStop();
    undelivered = plan.failure(count);
    return stop;
  }

  void throwUndelivered() {
    Exception failure = undelivered;
    undelivered = null;
    if (failure != null) {
      throw Props.rethrow(failure);
    }
  }
}
