package dev.coyield.snapshot;

import org.jspecify.annotations.Nullable;

/** A routine of the runtime's own, whose {@code release} may do more than clear its fields. */
public interface Rewindable {
  /** Lets go of what it holds, and runs no clean-up. Returns a channel that must be settled. */
  @Nullable Object drop();

  /** Tells it that it is on a fiber again. */
  default void restored() {}
}
