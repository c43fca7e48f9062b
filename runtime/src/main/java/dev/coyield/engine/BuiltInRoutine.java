package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/** A routine that the runtime provides. The last of its saved values is its suspension point. */
public interface BuiltInRoutine extends Stateful {
  /** Lets go of what it holds, and runs no clean-up. Returns what must then be settled. */
  @Nullable Stateful dismantle();

  /** Tells it, on any thread, that it will never be entered. */
  default void discard(BaseJob job) {}

  /** Tells it that it is the top routine of a fiber again. */
  default void restored() {}

  /** Returns the queue that it parks in, if it has one of its own. */
  default @Nullable WaitQueue queue() {
    return null;
  }

  /** Tells whether its result is always that of the one thing which it waits for. */
  default boolean forwardsResult() {
    return false;
  }

  /** Sets the name that a job gets from it, if it has none of its own. */
  default void setName(String name) {}

  /** Tells whether it holds a future, which no snapshot can. */
  default boolean holdsFuture() {
    return false;
  }
}
