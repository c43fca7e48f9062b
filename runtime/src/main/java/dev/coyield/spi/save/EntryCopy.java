package dev.coyield.spi.save;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A read-only copy of a map's entry. Its saved values are the key and the value. A loop may put it
 * into one of the user's objects, so a serialiser can write it too.
 */
final class EntryCopy extends AbstractEntryCopy implements Serializable {
  private static final long serialVersionUID = 1;

  static final BuiltInForm FORM =
      new BuiltInForm("entry", "the copy of a map's entry", "its key or value") {
        @Override
        public @Nullable Object[] save(Object object) {
          EntryCopy entry = (EntryCopy) object;
          return new @Nullable Object[] {entry.key, entry.value};
        }

        @Override
        public Object create() {
          return new EntryCopy();
        }

        @Override
        public void load(Object object, @Nullable Object[] values) throws SaveProblem {
          checkCount(values, 2);
          EntryCopy entry = (EntryCopy) object;
          entry.key = values[0];
          entry.value = values[1];
        }
      };

  @SuppressWarnings("serial") // It is as serialisable as the map was.
  private @Nullable Object key;

  @SuppressWarnings("serial")
  private @Nullable Object value;

  private EntryCopy() {}

  EntryCopy(@Nullable Object key, @Nullable Object value) {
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
}
