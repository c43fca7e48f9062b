package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/** The superclass of what routines wait at: a signal, a channel, permits or a scope. */
public abstract class WaitSource {
  protected WaitSource() {}

  /** Returns the queue of the routines that await it directly. */
  protected @Nullable WaitQueue waiters() {
    return null;
  }

  /** Returns a routine that gives its next element, if a loop can run over it. */
  protected @Nullable BaseRoutine receiver() {
    return null;
  }

  /** Returns its contents, if it has any and deserialisation has left it whole. */
  protected @Nullable Stateful contents() {
    return null;
  }
}
