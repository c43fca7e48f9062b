package dev.coyield.spi.generator;

import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.Origin;
import org.jspecify.annotations.Nullable;

/** A generator of any primitive type, which holds its element as the bits of a {@code long}. */
public abstract class PrimitiveGenerator<T> extends BaseGenerator<T> {
  private long bits;

  /** Creates a generator that has not run yet. */
  protected PrimitiveGenerator() {}

  /** Suspends at {@code point} and hands the value over. */
  protected final int emitBits(int point, long value) {
    bits = value;
    state = READY;
    return point;
  }

  /** Takes the next element. */
  protected final long takeBits() {
    return ((PrimitiveGenerator<?>) take()).bits;
  }

  @Override
  final Object heldElement() {
    return switch (kind()) {
      case INT -> Integer.valueOf((int) bits);
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
      default -> Long.valueOf(bits);
    };
  }

  @Override
  final boolean holdElement(@Nullable Object value) {
    if (!(value instanceof Number number) || value.getClass() != heldElement().getClass()) {
      return false;
    }
    bits = value instanceof Double real ? Double.doubleToRawLongBits(real) : number.longValue();
    return true;
  }

  /** Only the generator that delegates to it takes its elements, as bits. */
  static final class Adapter extends PrimitiveGenerator<Long> {
    private final Source source;
    private final ElementKind kind;

    Adapter(Source source, ElementKind kind) {
      this.source = source;
      this.kind = kind;
      Machines.setPoint(this, 1); // It has a source to close even before it has run.
    }

    @Override
    protected ElementKind kind() {
      return kind;
    }

    @Override
    Source source() {
      return source;
    }

    @Override
    public Long next() {
      return takeBits();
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
      return Origin.YIELD_ALL;
    }
  }
}
