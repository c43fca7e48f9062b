package dev.coyield.processor.fuzz;

import dev.coyield.Generator;
import java.util.Iterator;

/** Does for a twin's for-each what a coroutine's does by itself: it closes what the loop made. */
public final class ClosingLoop {
  private final Stops stops;
  private Runnable closing = () -> {};

  ClosingLoop(Stops stops) {
    this.stops = stops;
  }

  /** Stands around the loop's operand, which has to make a generator. */
  public <T> Iterable<T> of(Iterable<T> source) {
    Iterator<T> iterator = source.iterator();
    closing = source instanceof Pages<T> pages ? pages::close : ((Generator<T>) iterator)::close;
    return () -> iterator;
  }

  /** Is a finally around the loop, in which failures combine as in try-with-resources. */
  public void close() {
    Throwable pending = stops.enterFinally();
    try {
      closing.run();
    } catch (Throwable failure) {
      if (pending == null || failure instanceof Blocking.Stop) {
        stops.leaveWith(failure);
        throw failure;
      }
      pending.addSuppressed(failure);
    } finally {
      stops.leaveFinally();
    }
  }
}
