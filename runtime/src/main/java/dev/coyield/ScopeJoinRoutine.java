package dev.coyield;

import dev.coyield.engine.WaitQueue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@link Scope#join}. */
final class ScopeJoinRoutine extends BuiltIn<Void> {
  private Scope scope;

  ScopeJoinRoutine(Scope scope) {
    this.scope = scope;
  }

  @Override
  protected int resume(int at) {
    if (at != 0 || scope.node().isEmpty()) {
      return finish(null);
    }
    queue().park(fiber());
    return 1;
  }

  @Override
  public WaitQueue queue() {
    return scope.node().joiners();
  }

  @Override
  Routine<Void> again() {
    return new ScopeJoinRoutine(scope);
  }

  @Override
  Kind kind() {
    return Kind.JOIN_SCOPE;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {scope};
  }

  @Override
  void setValues(@Nullable Object[] values) {
    scope = (Scope) Objects.requireNonNull(values[0]);
  }
}
