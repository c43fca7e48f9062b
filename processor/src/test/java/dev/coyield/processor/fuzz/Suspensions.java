package dev.coyield.processor.fuzz;

import java.util.concurrent.CompletableFuture;

/** Counts the suspensions of one run and applies its plan, for the coroutine and the twin alike. */
final class Suspensions {
  private final Plan plan;
  private final Trace trace;
  private int count;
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
    pending = (CompletableFuture<Object>) future;
    value = result;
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
    return wasStopped();
  }

  boolean wasStopped() {
    return plan.stopAt() > 0 && count >= plan.stopAt();
  }

  /** Ends what a routine waits for, and returns its failure or null. A frame cannot fail. */
  Exception settle() {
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
