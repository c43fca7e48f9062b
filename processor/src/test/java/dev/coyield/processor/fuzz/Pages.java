package dev.coyield.processor.fuzz;

import java.util.Iterator;
import java.util.concurrent.Executors;

/** The twin of {@code Sources.pages}: an iterator that blocks where that generator waits. */
public final class Pages<T> implements Iterable<T> {
  private final Blocking co;
  private final Stops stops;
  private final Probe t;
  private final T first;
  private final T second;
  private int emitted;
  private boolean hasEnded;

  Pages(Blocking co, Stops stops, Probe t, T first, T second) {
    this.co = co;
    this.stops = stops;
    this.t = t;
    this.first = first;
    this.second = second;
  }

  @Override
  public Iterator<T> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        stops.reachPoint();
        return stops.call(Pages.this::step);
      }

      @Override
      public T next() {
        return emitted == 1 ? first : second;
      }
    };
  }

  private boolean step() {
    if (emitted == 2) {
      cleanUp();
      return false;
    }
    try {
      if (emitted == 1) {
        co.await(t.future(second));
      }
    } catch (Throwable failure) {
      stops.leaveWith(failure);
      cleanUp();
      throw failure;
    }
    emitted++;
    return true;
  }

  /** Runs the generator from its start for a loop that has been left. */
  void emitWhileClosing() {
    try {
      stops.reachEmit();
    } catch (IllegalStateException refusal) {
      stops.leaveWith(refusal);
      cleanUp();
      throw refusal;
    }
  }

  /** Stops the generator at its emit, if it is at one. */
  void close() {
    if (emitted > 0 && !hasEnded) {
      stops.call(Executors.callable(this::cleanUp));
    }
  }

  private void cleanUp() {
    hasEnded = true;
    stops.enterFinally();
    try {
      co.yield();
      t.risk();
    } catch (Throwable failure) {
      stops.leaveWith(failure);
      throw failure;
    } finally {
      stops.leaveFinally();
    }
  }
}
