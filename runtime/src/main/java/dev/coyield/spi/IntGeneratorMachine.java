package dev.coyield.spi;

import dev.coyield.spi.generator.ElementKind;
import dev.coyield.spi.generator.PrimitiveGenerator;
import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;

/** The superclass of a generated generator of {@code int} values, which it never boxes. */
public abstract class IntGeneratorMachine extends PrimitiveGenerator<Integer>
    implements PrimitiveIterator.OfInt {
  /** Creates a generator that has not run yet. */
  protected IntGeneratorMachine() {}

  /** Suspends at {@code point} and hands the value over. */
  public final int emitInt(int point, int value) {
    return emitBits(point, value);
  }

  @Override
  public final int nextInt() {
    return (int) takeBits();
  }

  /** Returns the remaining elements as a lazy stream. Closing it stops this generator. */
  public final IntStream intStream() {
    return StreamSupport.intStream(
            Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  @Override
  protected final ElementKind kind() {
    return ElementKind.INT;
  }
}
