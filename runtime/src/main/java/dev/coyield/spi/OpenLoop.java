package dev.coyield.spi;

import dev.coyield.Generator;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a for-each that does not suspend, and the generator that it has to close.
 *
 * @param <T> the type of the elements
 */
public final class OpenLoop<T extends @Nullable Object> implements Iterable<T>, AutoCloseable {
  private final Iterator<? extends T> iterator;
  private final @Nullable Generator<?> made;

  OpenLoop(Iterator<? extends T> iterator, @Nullable Generator<?> made) {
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
