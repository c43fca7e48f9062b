package dev.coyield.spi;

import dev.coyield.Generator;
import dev.coyield.spi.generator.Restarting;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Lets a coroutine's for-each close the generator that it made, and no other. */
public final class Loops {
  private Loops() {}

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
  public static <T extends @Nullable Object> OpenLoop<T> over(Iterable<? extends T> source) {
    Iterator<? extends T> iterator = source.iterator();
    return new OpenLoop<>(iterator, madeBy(source, iterator));
  }
}
