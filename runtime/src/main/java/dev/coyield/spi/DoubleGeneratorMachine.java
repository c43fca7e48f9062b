package dev.coyield.spi;

import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.DoubleStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The superclass of a generated generator of {@code double} values, which it never boxes. */
public abstract class DoubleGeneratorMachine extends BaseGenerator<Double>
    implements PrimitiveIterator.OfDouble {
  private double element;

  /** Creates a generator that has not run yet. */
  protected DoubleGeneratorMachine() {}

  /** Suspends at {@code point} and hands the value over. */
  protected final int emitDouble(int point, double value) {
    element = value;
    state = READY;
    return point;
  }

  @Override
  public final double nextDouble() {
    return ((DoubleGeneratorMachine) take()).element;
  }

  /** Returns the remaining elements as a lazy stream. Closing it stops this generator. */
  public final DoubleStream doubleStream() {
    return StreamSupport.doubleStream(
            Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  @Override
  final Object heldElement() {
    return element;
  }

  @Override
  final boolean holdElement(@Nullable Object value) {
    element = value instanceof Double number ? number : 0;
    return value instanceof Double;
  }

  @Override
  final boolean isSameKind(BaseGenerator<?> other) {
    return other instanceof DoubleGeneratorMachine;
  }

  @Override
  final BaseGenerator<?> adapt(Source source) {
    return new Adapter(source);
  }

  static final class Adapter extends DoubleGeneratorMachine {
    private final Source source;

    Adapter(Source source) {
      this.source = source;
      point = 1; // It has a source to close even before it has run.
    }

    @Override
    Source source() {
      return source;
    }

    @Override
    protected int resume(int at) throws Throwable {
      return source.feed(this);
    }

    @Override
    protected boolean isInTry(int point) {
      return true;
    }

    @Override
    protected Origin origin() {
      return Source.ORIGIN;
    }
  }
}
