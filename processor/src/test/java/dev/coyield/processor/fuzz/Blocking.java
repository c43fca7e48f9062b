package dev.coyield.processor.fuzz;

import dev.coyield.Awaitable;
import java.util.Iterator;
import java.util.concurrent.CompletionStage;
import java.util.stream.BaseStream;

/** The markers as blocking calls: the twin says {@code co.} where the coroutine says {@code Co.} */
@SuppressWarnings("NamedLikeContextualKeyword") // The names are those of Co.
public final class Blocking {
  /**
   * Stands for the return that a stop acts as, since Java cannot return from inside an expression.
   * The two differ only at catch clauses and resources, where {@link Tries} makes up for it.
   */
  public static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    /** Under a return, the first failure to close is thrown, and it suppresses the later ones. */
    public Stop afterClosing() {
      Throwable[] failures = getSuppressed();
      if (failures.length == 0) {
        return this;
      }
      for (int i = 1; i < failures.length; i++) {
        failures[0].addSuppressed(failures[i]);
      }
      throw Props.rethrow(failures[0]);
    }
  }

  private final Kind kind;
  private final Suspensions suspensions;
  private final Stops stops;

  Blocking(Kind kind, Suspensions suspensions) {
    this.kind = kind;
    this.suspensions = suspensions;
    this.stops = new Stops(suspensions);
  }

  public void leaveWith(Throwable failure) {
    stops.leaveWith(failure);
  }

  public void enterFinally() {
    stops.enterFinally();
  }

  public void leaveFinally() {
    stops.leaveFinally();
  }

  public void yield() {
    stops.reachPoint();
    if (suspensions.suspendAndStop()) {
      stops.stop();
    }
    Exception failure = suspensions.settle();
    if (failure != null) {
      throw Props.rethrow(failure);
    }
  }

  public <T> void yield(T operand) {
    if (kind.isRoutine()) {
      this.yield();
    } else {
      Object element = kind.element(operand);
      refuseIfStopped();
      stopIf(suspensions.takeAndStop(element));
    }
  }

  public <T> T await(Awaitable<T> operand) {
    return awaitExpected();
  }

  public <T> T await(CompletionStage<T> operand) {
    return awaitExpected();
  }

  public void yieldAll(Object source) {
    if (source instanceof BaseStream<?, ?> stream) {
      try (stream) {
        yieldAll(stream.iterator());
      }
      return;
    }
    refuseIfStopped();
    Iterator<?> items = source instanceof Iterable<?> all ? all.iterator() : (Iterator<?>) source;
    while (items.hasNext()) {
      this.yield(items.next());
    }
  }

  public Object handOver(Object source) {
    yieldAll(source);
    return null;
  }

  public Object done() {
    return null;
  }

  public <T> T result(T value) {
    return value;
  }

  public <X extends Throwable> void mayThrow(Class<X> type) throws X {}

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private <T> T awaitExpected() {
    stops.reachPoint();
    if (suspensions.isPending()) {
      this.yield();
    }
    return (T) suspensions.value();
  }

  private void refuseIfStopped() {
    if (suspensions.wasStopped()) {
      throw new IllegalStateException("suspended during clean-up");
    }
  }

  private static void stopIf(boolean stop) {
    if (stop) {
      throw new Stop();
    }
  }
}
