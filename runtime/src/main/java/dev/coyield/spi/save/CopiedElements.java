package dev.coyield.spi.save;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Walks the copy of a collection. Its saved values are the elements that are still to come. */
final class CopiedElements<T extends @Nullable Object> extends Formed implements Iterator<T> {
  static final BuiltInForm FORM =
      new BuiltInForm("copy", "the copy of a collection", "an element") {
        @Override
        public @Nullable Object[] save(Object object) {
          CopiedElements<?> copy = (CopiedElements<?>) object;
          return Arrays.copyOfRange(copy.elements, copy.next, copy.elements.length);
        }

        @Override
        public Object create() {
          CopiedElements<?> blank = new CopiedElements<>(new Object[0]);
          blank.elementClass = Object.class;
          return blank;
        }

        @Override
        public void load(Object object, @Nullable Object[] values) throws SaveProblem {
          CopiedElements<?> copy = (CopiedElements<?>) object;
          copy.elements = values.clone();
          copy.next = 0;
          Object stranger = copy.firstOfAnotherClass();
          if (stranger != null) {
            throw otherClass("an element that a for-each has yet to visit", stranger);
          }
        }
      };

  private @Nullable Object[] elements;
  private int next;

  /** What the loop takes its elements for. It is null unless they have come from a file. */
  private @Nullable Class<?> elementClass;

  CopiedElements(@Nullable Object[] elements) {
    this.elements = elements;
  }

  /** The loop and its copy may be loaded in either order, so both check the elements. */
  void expect(Class<?> type) {
    if (elementClass == Object.class) {
      elementClass = type;
      if (firstOfAnotherClass() != null) {
        throw new ClassCastException("An element is no " + type.getName() + ".");
      }
    }
  }

  private @Nullable Object firstOfAnotherClass() {
    for (int i = next; elementClass != null && i < elements.length; i++) {
      if (elements[i] != null && !elementClass.isInstance(elements[i])) {
        return elements[i];
      }
    }
    return null;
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
