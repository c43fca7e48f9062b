package dev.coyield.spi;

import dev.coyield.spi.save.AbstractEntryCopy;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The copy of a map's entry, as saves of format 1 have it inside the user's own objects. */
final class CopiedEntry extends AbstractEntryCopy implements Serializable {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("serial") // It is as serialisable as the map was.
  private @Nullable Object key;

  @SuppressWarnings("serial")
  private @Nullable Object value;

  private CopiedEntry() {}

  @Override
  public @Nullable Object getKey() {
    return key;
  }

  @Override
  public @Nullable Object getValue() {
    return value;
  }
}
