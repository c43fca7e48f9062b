package dev.coyield;

import dev.coyield.spi.machine.Origin;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** {@link Co#routine} of an argument that was not compiled as a block: it runs that in one step. */
final class PlainCodeRoutine<T extends @Nullable Object> extends BuiltIn<T> {
  private @Nullable Object code;

  /** One object can be both a {@link Callable} and a block. */
  private boolean hasResult;

  private @Nullable String name;

  PlainCodeRoutine(@Nullable Object code, boolean hasResult) {
    this.code = code;
    this.hasResult = hasResult;
  }

  @Override
  protected int resume(int at) throws Exception {
    Object body = Objects.requireNonNull(code);
    if (hasResult) {
      return finish(((Callable<?>) body).call());
    }
    ((Co.Block) body).run();
    return finish(null);
  }

  @Override
  protected void release() {
    code = null;
  }

  @Override
  public void setName(String newName) {
    name = newName;
  }

  @Override
  protected Origin origin() {
    return name == null ? super.origin() : super.origin().named(name);
  }

  @Override
  Kind kind() {
    return Kind.PLAIN_CODE;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {code, hasResult, name};
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  void setValues(@Nullable Object[] values) {
    hasResult = (Boolean) values[1];
    name = (String) values[2];
    code = hasResult ? (Callable<?>) values[0] : (Co.Block) values[0];
  }
}
