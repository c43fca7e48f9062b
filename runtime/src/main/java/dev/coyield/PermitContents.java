package dev.coyield;

import dev.coyield.engine.Stateful;
import org.jspecify.annotations.Nullable;

/** What a snapshot holds of one permit: where it comes from. */
record PermitContents(Permits.Permit permit) implements Stateful {
  @Override
  public String tag() {
    return "Permits.Permit";
  }

  @Override
  public @Nullable Object[] save() {
    return new @Nullable Object[] {permit.source};
  }

  @Override
  public boolean fits(@Nullable Object[] values) {
    return values.length == 1 && values[0] instanceof Permits;
  }

  @Override
  public void load(@Nullable Object[] values) {
    permit.source = (Permits) values[0];
  }

  @Override
  public void settle() {
    if (permit.source != null) {
      permit.source.serve(true);
    }
  }
}
