package dev.coyield;

import dev.coyield.engine.ScopeNode;
import java.io.Serializable;

/** Any scope but a scheduler. It is serialised as a shell with nothing but its identity. */
final class InnerScope extends Scope implements Serializable {
  private static final long serialVersionUID = 1;

  /** Creates a shell, which is closed until a restore brings it back. */
  InnerScope() {}

  InnerScope(ScopeNode scope) {
    super(scope);
  }
}
