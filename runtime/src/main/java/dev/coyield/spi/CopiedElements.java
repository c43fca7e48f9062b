package dev.coyield.spi;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Walks the copy of a collection. Its saved values are the elements that are still to come. */
final class CopiedElements<T extends @Nullable Object> extends Formed implements Iterator<T> {
  static final SaveForm FORM =
      new BuiltInForm("the copy of a collection", "an element") {
        @Override
        public @Nullable Object[] save(Object object) {
          CopiedElements<?> copy = (CopiedElements<?>) object;
          return Arrays.copyOfRange(copy.elements, copy.next, copy.elements.length);
        }

        @Override
        public Object create() {
          return new CopiedElements<>(new Object[0]);
        }

        @Override
        public void load(Object object, @Nullable Object[] values) {
          CopiedElements<?> copy = (CopiedElements<?>) object;
          copy.elements = values.clone();
          copy.next = 0;
        }
      };

  private @Nullable Object[] elements;
  private int next;

  CopiedElements(@Nullable Object[] elements) {
    this.elements = elements;
  }

  @Override
  public boolean hasNext() {
    return next < elements.length;
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The element is a T, null or not.
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return (T) elements[next++];
  }

  @Override
  SaveForm form() {
    return FORM;
  }
}
