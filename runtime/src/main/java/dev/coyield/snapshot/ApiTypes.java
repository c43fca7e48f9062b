package dev.coyield.snapshot;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the API's objects apart and makes them anew, so that a save names none of its classes. */
public interface ApiTypes {
  /**
   * An object of the API, without any state that a restore gives it.
   *
   * @param tag the name of its kind, which saves store
   * @param values what it is made of
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Parts(String tag, @Nullable Object... values) {}

  /** Takes a value, job, scope, signal, channel or resource apart. For all else it returns null. */
  @Nullable Parts partsOf(Object value);

  /**
   * Undoes that. It also makes a blank stateful object from its tag, and an exception from the name
   * of its class and its message. It returns null for another tag, and throws for other values.
   */
  @Nullable Object make(Parts parts);

  /** Returns the API's classes, by the names that saves store for them. */
  Map<String, Class<?>> classes();
}
