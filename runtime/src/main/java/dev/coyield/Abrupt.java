package dev.coyield;

import org.jspecify.annotations.Nullable;

/** An outcome that is not a result: a failure, or with none, the stop. */
record Abrupt(@Nullable Throwable failure) {
  static final Abrupt STOP = new Abrupt(null);

  /** The failure in an outcome, if it is one. */
  static @Nullable Throwable failureOf(@Nullable Object outcome) {
    return outcome instanceof Abrupt abrupt ? abrupt.failure : null;
  }
}
