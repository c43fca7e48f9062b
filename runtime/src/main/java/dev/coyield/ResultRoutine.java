package dev.coyield;

import org.jspecify.annotations.Nullable;

/** {@link Co#result} used as a value: a routine that has nothing left to do. */
final class ResultRoutine<T extends @Nullable Object> extends BuiltIn<T> {

  private @Nullable T result;

  ResultRoutine(@Nullable T result) {
    this.result = result;
  }

  @Override
  protected int resume(int at) {
    return finish(result);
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
