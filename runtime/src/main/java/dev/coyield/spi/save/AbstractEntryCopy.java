package dev.coyield.spi.save;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the read-only copies of a map's entry do alike, in every stored format. */
public abstract class AbstractEntryCopy implements Map.Entry<@Nullable Object, @Nullable Object> {
  /** Creates an entry. */
  protected AbstractEntryCopy() {}

  @Override
  public Object setValue(@Nullable Object newValue) {
    throw new UnsupportedOperationException(
        "A loop that suspends in a @Saveable coroutine walks read-only copies of a map's entries."
            + " Call put on the map.");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Map.Entry<?, ?> entry
        && Objects.equals(getKey(), entry.getKey())
        && Objects.equals(getValue(), entry.getValue());
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(getKey()) ^ Objects.hashCode(getValue());
  }

  @Override
  public String toString() {
    return getKey() + "=" + getValue();
  }
}
