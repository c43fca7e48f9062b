package dev.coyield;

import dev.coyield.engine.Requests;
import dev.coyield.spi.Origin;
import org.jspecify.annotations.Nullable;

/** {@link Co#result} used as a value: a routine that has nothing left to do. */
final class ResultRoutine<T extends @Nullable Object> extends BuiltIn<T> {
  private static final Origin ORIGIN = originOf(Co.class, "result");

  private @Nullable T result;

  ResultRoutine(@Nullable T result) {
    this.result = result;
  }

  @Override
  protected int resume(int at) {
    Requests.setOutcome(fiber(), result);
    return 0;
  }

  @Override
  protected void release() {
    result = null;
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }
}
