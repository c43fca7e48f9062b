package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;

abstract class Handlers {
  abstract Routine<String> download();

  abstract Routine<Void> fadeOut();

  @Coroutine
  Routine<String> load() {
    try {
      return download();
    } catch (IllegalStateException e) {
      Co.yield(Wait.seconds(1));
      return Co.result(e.getMessage());
    } finally {
      Co.yield(fadeOut());
    }
  }
}
