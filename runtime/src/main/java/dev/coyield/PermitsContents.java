package dev.coyield;

import dev.coyield.engine.Stateful;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot holds of permits: nothing. The jobs have the permits, and their places in line.
 */
record PermitsContents(Permits permits) implements Stateful {
  @Override
  public String tag() {
    return "Permits";
  }

  @Override
  public @Nullable Object[] save() {
    return new Object[0];
  }

  @Override
  public void load(@Nullable Object[] values) {}

  @Override
  public void settle() {
    permits.serve(true);
  }
}
