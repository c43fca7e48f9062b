package dev.coyield.processor.fuzz;

import dev.coyield.Awaitable;
import dev.coyield.Channel;
import java.util.Iterator;
import java.util.concurrent.Callable;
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

  /** A block that has not run yet. */
  public record Child<T>(Callable<T> body) {}

  /** What {@code Co.Block} is to a coroutine. */
  public interface Block {
    void run() throws Exception;
  }

  private final Kind kind;
  private final Probe t;
  private final Suspensions suspensions;
  private final Stops stops;

  Blocking(Kind kind, Probe t) {
    this.kind = kind;
    this.t = t;
    this.suspensions = t.suspensions;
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

  public ClosingLoop loop() {
    return new ClosingLoop(stops);
  }

  public <T> Pages<T> pages(T first, T second) {
    return new Pages<>(this, stops, t, first, second);
  }

  public <T> Iterable<T> each(Pages<T> pages) {
    return pages;
  }

  /** The channel is closed, so the loop's head is a suspension point that never waits. */
  public <T> Iterable<T> each(Channel<T> channel) {
    return () ->
        new Iterator<>() {
          private int left = 2;

          @Override
          public boolean hasNext() {
            stops.reachPoint();
            return left-- > 0;
          }

          @Override
          public T next() {
            return channel.poll();
          }
        };
  }

  public <T> Child<T> routine(Callable<T> body) {
    return new Child<>(body);
  }

  public Child<Void> routine(Block body) {
    return new Child<>(
        () -> {
          body.run();
          return null;
        });
  }

  public <T> T await(Child<T> child) {
    stops.reachPoint();
    return stops.call(child.body());
  }

  public <T> void emit(T element) {
    stops.reachEmit();
    if (t.takeAndLeave(element)) {
      throw stops.close();
    }
  }

  public void yield() {
    if (suspensions.isDetached()) {
      return;
    }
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
    if (operand instanceof Child<?> child) {
      await(child);
    } else if (kind.waits() || suspensions.isDetached()) {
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

  /** The other generator takes this one's place, so an emit that is refused throws in there. */
  public Object handOver(Pages<?> pages) {
    stops.reachPoint();
    if (stops.isClosing()) {
      pages.emitWhileClosing();
    }
    return passOn(pages);
  }

  /** Inside a try, a hand-over is a loop. */
  public Object passOn(Pages<?> pages) {
    ClosingLoop loop = loop();
    try {
      loop.of(pages).forEach(this::emit);
    } catch (Throwable failure) {
      leaveWith(failure);
      throw failure;
    } finally {
      loop.close();
    }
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
    T value = (T) suspensions.value();
    if (suspensions.isPending()) {
      this.yield();
    }
    return value;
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
