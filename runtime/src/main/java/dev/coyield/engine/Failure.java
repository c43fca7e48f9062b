package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/** An outcome that is not a result. It holds what was thrown, or nothing if it is the stop. */
public record Failure(@Nullable Throwable thrown) {
  public static final Failure STOP = new Failure(null);

  /** Returns what was thrown, if the outcome is such a failure. */
  public static @Nullable Throwable thrownIn(@Nullable Object outcome) {
    return outcome instanceof Failure failure ? failure.thrown : null;
  }
}
