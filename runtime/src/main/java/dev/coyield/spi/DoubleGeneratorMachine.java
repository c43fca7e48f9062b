package dev.coyield.spi;

import dev.coyield.spi.generator.ElementKind;
import dev.coyield.spi.generator.PrimitiveGenerator;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.DoubleStream;
import java.util.stream.StreamSupport;

/** The superclass of a generated generator of {@code double} values, which it never boxes. */
public abstract class DoubleGeneratorMachine extends PrimitiveGenerator<Double>
    implements PrimitiveIterator.OfDouble {
  /** Creates a generator that has not run yet. */
  protected DoubleGeneratorMachine() {}

  /** Suspends at {@code point} and hands the value over. */
  public final int emitDouble(int point, double value) {
    return emitBits(point, Double.doubleToRawLongBits(value));
  }

  @Override
  public final double nextDouble() {
    return Double.longBitsToDouble(takeBits());
  }

  /** Returns the remaining elements as a lazy stream. Closing it stops this generator. */
  public final DoubleStream doubleStream() {
    return StreamSupport.doubleStream(
            Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  @Override
  protected final ElementKind kind() {
    return ElementKind.DOUBLE;
  }
}
