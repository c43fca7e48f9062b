package dev.coyield.spi.generator;

import dev.coyield.spi.machine.Machines;
import java.util.Iterator;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/** An iterator or stream given to {@code yieldAll} that is not a machine of the same kind. */
public final class Source {

  /** Its elements. Only loading a snapshot changes this field and the next. */
  public Iterator<?> elements;

  /** What to close on every way out. */
  public @Nullable AutoCloseable owner;

  Source(Iterator<?> elements, @Nullable AutoCloseable owner) {
    this.elements = elements;
    this.owner = owner;
  }

  /** Returns what closes an iterator, and then the iterable that made it. */
  static AutoCloseable closing(AutoCloseable iterator, AutoCloseable iterable) {
    return () -> {
      try (iterable) {
        iterator.close();
      }
    };
  }

  /** The body of an adapter: it emits one element, or closes the source on any way out. */
  int feed(BaseGenerator<?> adapter) throws Throwable {
    try {
      if (!adapter.stoppedOrThrow() && elements.hasNext()) {
        return emitNext(adapter);
      }
    } catch (Throwable failure) {
      Machines.closeResource(owner, failure);
      throw failure;
    }
    Machines.closeResource(owner, null);
    return adapter.done();
  }

  @SuppressWarnings("unchecked") // The processor has checked the element type.
  private int emitNext(BaseGenerator<?> adapter) {
    if (adapter instanceof PrimitiveGenerator<?> primitives) {
      boolean isDouble = adapter.kind() == ElementKind.DOUBLE;
      return primitives.emitBits(
          1, isDouble ? Double.doubleToRawLongBits(nextDouble()) : nextLong());
    }
    return ((ObjectGenerator<Object>) adapter).emit(1, elements.next());
  }

  private long nextLong() {
    if (elements instanceof PrimitiveIterator.OfInt ints) {
      return ints.nextInt();
    }
    return elements instanceof PrimitiveIterator.OfLong longs
        ? longs.nextLong()
        : nextBoxed().longValue();
  }

  private double nextDouble() {
    if (elements instanceof PrimitiveIterator.OfDouble doubles) {
      return doubles.nextDouble();
    }
    return elements instanceof PrimitiveIterator<?, ?>
        ? (double) nextLong()
        : nextBoxed().doubleValue();
  }

  private Number nextBoxed() {
    Object element = elements.next();
    if (element == null) {
      throw new NullPointerException("A generator of primitives cannot yield null.");
    }
    return element instanceof Character letter ? Integer.valueOf(letter) : (Number) element;
  }
}
