package dev.coyield.snapshot;

import dev.coyield.spi.save.SaveProblem;
import org.jspecify.annotations.Nullable;

/** Checks of what has been read, whose failure no edit of the code can explain. */
final class Damage {
  private Damage() {}

  static void check(boolean isRight, String what) throws SaveProblem {
    if (!isRight) {
      throw of(what);
    }
  }

  static <T> T expect(@Nullable Object value, Class<T> type, String what) throws SaveProblem {
    if (value == null || !type.isInstance(value)) {
      throw of(what);
    }
    return type.cast(value);
  }

  static SaveProblem of(String what) {
    return SaveProblem.damage(what + " is not as it was saved");
  }
}
