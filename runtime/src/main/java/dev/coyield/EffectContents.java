package dev.coyield;

import dev.coyield.engine.Stateful;
import org.jspecify.annotations.Nullable;

/** The two halves of an effect, which are what a snapshot holds of it. */
final class EffectContents implements Stateful {
  @Nullable Runnable apply;
  @Nullable Runnable undo;

  @Override
  public String tag() {
    return "Co.effect";
  }

  @Override
  public @Nullable Object[] save() {
    return new @Nullable Object[] {apply, undo};
  }

  @Override
  public boolean fits(@Nullable Object[] values) {
    return values.length == 2 && values[0] instanceof Runnable && values[1] instanceof Runnable;
  }

  @Override
  public void load(@Nullable Object[] values) {
    apply = (Runnable) values[0];
    undo = (Runnable) values[1];
  }
}
