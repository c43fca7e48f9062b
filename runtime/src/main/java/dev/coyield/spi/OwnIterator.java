package dev.coyield.spi;

/** The machine of an {@code iterator()} method that is a coroutine. */
public interface OwnIterator {
  /** Whether that method was called on this object. */
  boolean iterates(Object source);
}
