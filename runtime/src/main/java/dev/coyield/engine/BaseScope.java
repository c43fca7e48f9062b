package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/** A scope as users hold it. A restore can give it a node in another scheduler's tree. */
public abstract class BaseScope extends WaitSource {
  /** Null in a scope that has been deserialised and not used or restored. */
  transient volatile @Nullable ScopeNode node;

  protected BaseScope() {}
}
