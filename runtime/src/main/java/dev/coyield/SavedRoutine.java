package dev.coyield;

import dev.coyield.spi.save.SavedPlace;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where one routine of a job stood when it was saved, and what it held. With it, the handler of a
 * job that does not fit can start that job anew at the right stage.
 *
 * @see SnapshotException#routines()
 */
public final class SavedRoutine {
  private final SavedPlace place;
  private final @Nullable Object[] values;

  SavedRoutine(SavedPlace place, @Nullable Object[] values) {
    this.place = place;
    this.values = values;
  }

  /** Returns its class and method, as in {@code Smith.talk}. */
  public String method() {
    return place.method();
  }

  /** Returns the label of its suspension point, or null if that had none. */
  public @Nullable String label() {
    return place.label();
  }

  /** Returns its line, in the code that was saved. */
  public int line() {
    return place.line();
  }

  /** Returns its {@code this}, or null if it had none or that could not be loaded. */
  public @Nullable Object self() {
    return place.self(values);
  }

  /**
   * Returns the variables that were saved, by name. One whose value could not be loaded is null.
   * The map cannot be changed.
   */
  public Map<String, @Nullable Object> variables() {
    return Collections.unmodifiableMap(place.variables(values));
  }

  /** Returns its place, as a stack trace shows it. */
  @Override
  public String toString() {
    return place.where();
  }
}
