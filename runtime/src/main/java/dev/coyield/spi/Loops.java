package dev.coyield.spi;

import dev.coyield.Generator;
import dev.coyield.spi.generator.Restarting;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Lets a coroutine's for-each close the generator that it made, and no other. */
public final class Loops {
  private Loops() {}

  /** The machine of an {@code iterator()} method that is a coroutine. */
  public interface OwnIterator {
    /** Whether that method was called on this object. */
    boolean iterates(Object source);
  }

  /** Gives the lambda that a coroutine returns as its {@code Iterable} the type that marks it. */
  public static <T extends @Nullable Object> Iterable<T> restarting(Restarting<T> generators) {
    return generators;
  }

  /** Returns the iterator if asking the source for it has made a generator, and otherwise null. */
  public static @Nullable Generator<?> madeBy(Iterable<?> source, Iterator<?> iterator) {
    boolean isNew =
        source instanceof Restarting
            || (iterator instanceof OwnIterator own && own.iterates(source));
    return isNew ? generator(iterator) : null;
  }

  /** Returns the iterator if it is a generator. That of a mock need not be. */
  public static @Nullable Generator<?> generator(Iterator<?> iterator) {
    return iterator instanceof Generator<?> generator ? generator : null;
  }

  /** Begins a loop that does not suspend, as the resource of a {@code try}. */
  public static <T extends @Nullable Object> Loop<T> over(Iterable<? extends T> source) {
    Iterator<? extends T> iterator = source.iterator();
    return new Loop<>(iterator, madeBy(source, iterator));
  }

  /**
   * The elements of one loop, and what it has to close.
   *
   * @param <T> the type of the elements
   */
  public static final class Loop<T extends @Nullable Object> implements Iterable<T>, AutoCloseable {
    private final Iterator<? extends T> iterator;
    private final @Nullable Generator<?> made;

    private Loop(Iterator<? extends T> iterator, @Nullable Generator<?> made) {
      this.iterator = iterator;
      this.made = made;
    }

    @Override
    @SuppressWarnings("unchecked") // A loop only reads.
    public Iterator<T> iterator() {
      return (Iterator<T>) iterator;
    }

    @Override
    public void close() {
      if (made != null) {
        made.close();
      }
    }
  }
}
