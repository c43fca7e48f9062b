package dev.coyield.spi;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A read-only copy of a map's entry. Its saved values are the key and the value. A loop may put it
 * into one of the user's objects, so a serialiser can write it too.
 */
final class CopiedEntry implements Map.Entry<@Nullable Object, @Nullable Object>, Serializable {
  private static final long serialVersionUID = 1;

  static final SaveForm FORM =
      new BuiltInForm("the copy of a map's entry", "its key or value") {
        @Override
        public @Nullable Object[] save(Object object) {
          CopiedEntry entry = (CopiedEntry) object;
          return new @Nullable Object[] {entry.key, entry.value};
        }

        @Override
        public Object create() {
          return new CopiedEntry();
        }

        @Override
        public void load(Object object, @Nullable Object[] values) throws SaveProblem {
          checkCount(values, 2);
          CopiedEntry entry = (CopiedEntry) object;
          entry.key = values[0];
          entry.value = values[1];
        }
      };

  @SuppressWarnings("serial") // It is as serialisable as the map was.
  private @Nullable Object key;

  @SuppressWarnings("serial")
  private @Nullable Object value;

  private CopiedEntry() {}

  CopiedEntry(@Nullable Object key, @Nullable Object value) {
    this.key = key;
    this.value = value;
  }

  @Override
  public @Nullable Object getKey() {
    return key;
  }

  @Override
  public @Nullable Object getValue() {
    return value;
  }

  @Override
  public Object setValue(@Nullable Object newValue) {
    throw new UnsupportedOperationException(
        "A loop that suspends in a @Saveable coroutine walks read-only copies of a map's entries."
            + " Call put on the map.");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Map.Entry<?, ?> entry
        && Objects.equals(key, entry.getKey())
        && Objects.equals(value, entry.getValue());
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(key) ^ Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return key + "=" + value;
  }
}
