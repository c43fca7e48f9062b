package dev.coyield.spi;

import java.util.PrimitiveIterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The superclass of a generated generator of {@code long} values, which it never boxes. */
public abstract class LongGeneratorMachine extends BaseGenerator<Long>
    implements PrimitiveIterator.OfLong {
  private long element;

  /** Creates a generator that has not run yet. */
  protected LongGeneratorMachine() {}

  /** Suspends at {@code point} and hands the value over. */
  protected final int emitLong(int point, long value) {
    element = value;
    state = READY;
    return point;
  }

  @Override
  public final long nextLong() {
    return ((LongGeneratorMachine) take()).element;
  }

  /** Returns the remaining elements as a lazy stream. Closing it stops this generator. */
  public final LongStream longStream() {
    return StreamSupport.longStream(
            Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  @Override
  final Object heldElement() {
    return element;
  }

  @Override
  final boolean holdElement(@Nullable Object value) {
    element = value instanceof Long number ? number : 0;
    return value instanceof Long;
  }

  @Override
  final boolean isSameKind(BaseGenerator<?> other) {
    return other instanceof LongGeneratorMachine;
  }

  @Override
  final BaseGenerator<?> adapt(Source source) {
    return new Adapter(source);
  }

  static final class Adapter extends LongGeneratorMachine {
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
