package dev.coyield;

import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A lazy sequence that a {@link Coroutine} produces, one {@code Co.yield} at a time.
 *
 * <p>What the body throws, checked or not, comes out of {@code hasNext()} or {@code next()}, and
 * the generator is then finished. Java's {@code break} and {@code findFirst} close nothing, so use
 * try-with-resources for a generator that has clean-up to do. A generator is not thread-safe.
 *
 * @param <T> the type of the elements
 */
@SuppressWarnings("IterableAndIterator") // One-shot by design.
public interface Generator<T extends @Nullable Object>
    extends Iterator<T>, Iterable<T>, AutoCloseable {
  /** Returns this generator, which goes on from where it stands and never restarts. */
  @Override
  default Iterator<T> iterator() {
    return this;
  }

  /** Returns the remaining elements as a lazy stream. Closing it closes this generator. */
  default Stream<T> stream() {
    Spliterator<T> elements = Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED);
    return StreamSupport.stream(elements, false).onClose(this::close);
  }

  /**
   * Stops the generator, as a {@code return} at its suspension point would, and throws what its
   * clean-up throws. Closing it again does nothing.
   *
   * @throws IllegalStateException if it is called from inside the generator
   */
  @Override
  void close();
}
