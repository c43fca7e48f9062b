package dev.coyield;

import dev.coyield.engine.Closing;
import org.jspecify.annotations.Nullable;

/** {@link Co#result} used as a value: a routine that has nothing left to do. */
final class ResultRoutine<T extends @Nullable Object> extends BuiltIn<T> {

  private @Nullable T result;

  ResultRoutine(@Nullable T result) {
    this.result = result;
  }

  @Override
  protected int resume(int at) {
    // It has its result even if it is stopped, so a resource has to be closed even then.
    if (result instanceof AutoCloseable resource && Closing.isWantedBy(fiber())) {
      return finish(new Closing(resource));
    }
    return finish(result);
  }

  @Override
  protected boolean relays() {
    return true;
  }

  @Override
  public boolean forwardsResult() {
    return true;
  }

  @Override
  protected void release() {
    result = null;
  }

  @Override
  Kind kind() {
    return Kind.RESULT;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {result};
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the values that were saved.
  void setValues(@Nullable Object[] values) {
    result = (T) values[0];
  }
}
