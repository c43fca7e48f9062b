package dev.coyield.spi.generator;

import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.Origin;
import org.jspecify.annotations.Nullable;

/**
 * A generator of objects.
 *
 * @param <T> the type of the elements
 */
public abstract class ObjectGenerator<T extends @Nullable Object> extends BaseGenerator<T> {
  private @Nullable T element;

  /** Creates a generator that has not run yet. */
  protected ObjectGenerator() {}

  /** Suspends at {@code point} and hands the value over. */
  public final int emit(int point, T value) {
    element = value;
    state = READY;
    return point;
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The element is a T, null or not.
  public final T next() {
    ObjectGenerator<T> holder = (ObjectGenerator<T>) take();
    T next = holder.element;
    holder.element = null;
    return next;
  }

  @Override
  final void dropElement() {
    element = null;
  }

  @Override
  final @Nullable Object heldElement() {
    return element;
  }

  @Override
  @SuppressWarnings("unchecked") // The generator's type of elements has been checked for fit.
  final boolean holdElement(@Nullable Object value) {
    element = (T) value;
    return true;
  }

  @Override
  protected final ElementKind kind() {
    return ElementKind.OBJECT;
  }

  static final class Adapter extends ObjectGenerator<Object> {
    private final Source source;

    Adapter(Source source) {
      this.source = source;
      Machines.setPoint(this, 1); // It has a source to close even before it has run.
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
      return Origin.YIELD_ALL;
    }
  }
}
