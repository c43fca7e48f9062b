package dev.coyield.snapshot;

import org.jspecify.annotations.Nullable;

/** Takes what {@link Layout} writes. A {@link Source} gives it back in the same order. */
interface Sink {
  void number(long number);

  void real(double number);

  /** Takes null, a string, a box, a link, or an object for the user's serialiser. */
  void value(@Nullable Object value);
}
