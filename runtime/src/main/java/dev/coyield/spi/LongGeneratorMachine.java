package dev.coyield.spi;

import dev.coyield.spi.generator.ElementKind;
import dev.coyield.spi.generator.PrimitiveGenerator;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;

/** The superclass of a generated generator of {@code long} values, which it never boxes. */
public abstract class LongGeneratorMachine extends PrimitiveGenerator<Long>
    implements PrimitiveIterator.OfLong {
  /** Creates a generator that has not run yet. */
  protected LongGeneratorMachine() {}

  /** Suspends at {@code point} and hands the value over. */
  public final int emitLong(int point, long value) {
    return emitBits(point, value);
  }

  @Override
  public final long nextLong() {
    return takeBits();
  }

  /** Returns the remaining elements as a lazy stream. Closing it stops this generator. */
  public final LongStream longStream() {
    return StreamSupport.longStream(
            Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  @Override
  protected final ElementKind kind() {
    return ElementKind.LONG;
  }
}
