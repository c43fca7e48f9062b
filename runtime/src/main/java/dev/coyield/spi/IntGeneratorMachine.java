package dev.coyield.spi;

import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The superclass of a generated generator of {@code int} values, which it never boxes. */
public abstract class IntGeneratorMachine extends BaseGenerator<Integer>
    implements PrimitiveIterator.OfInt {
  private int element;

  /** Creates a generator that has not run yet. */
  protected IntGeneratorMachine() {}

  /** Suspends at {@code point} and hands the value over. */
  protected final int emitInt(int point, int value) {
    element = value;
    state = READY;
    return point;
  }

  @Override
  public final int nextInt() {
    return ((IntGeneratorMachine) take()).element;
  }

  /** Returns the remaining elements as a lazy stream. Closing it stops this generator. */
  public final IntStream intStream() {
    return StreamSupport.intStream(
            Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  @Override
  final Object heldElement() {
    return element;
  }

  @Override
  final boolean holdElement(@Nullable Object value) {
    element = value instanceof Integer number ? number : 0;
    return value instanceof Integer;
  }

  @Override
  final boolean isSameKind(BaseGenerator<?> other) {
    return other instanceof IntGeneratorMachine;
  }

  @Override
  final BaseGenerator<?> adapt(Source source) {
    return new Adapter(source);
  }

  static final class Adapter extends IntGeneratorMachine {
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
