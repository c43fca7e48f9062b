package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.Stateful;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the API's objects apart and makes them anew, so that a save names none of its classes. */
public interface Shells {
  /**
   * An object of the API without its state.
   *
   * @param tag the name of its kind, which saves store
   * @param values what it is made of
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Parts(String tag, @Nullable Object... values) {}

  /** Returns a built-in routine or wait that is still to be loaded, or null for another tag. */
  @Nullable Stateful blank(String tag);

  /** Returns the parts of a value, such as a wait for a time, and null for anything else. */
  @Nullable Parts partsOfValue(Object value);

  /** Returns what makes an empty scope, job, signal, channel or resource like this one. */
  Parts partsOfShell(Object shell);

  /** Undoes those two. A tag or a value that neither gives makes it throw a RuntimeException. */
  Object make(Parts parts);

  BaseScope newScope();

  BaseJob newJob(String name);

  String nameOf(BaseJob job);

  /** Returns an exception of one of the API's classes, or null for another class. */
  @Nullable Throwable newException(Class<?> type, @Nullable String message);

  /** Returns the API's classes, by the names that saves store for them. */
  Map<String, Class<?>> classes();
}
