package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import java.util.List;

class Closures {
  @Coroutine
  static Routine<Void> greet(Object visitor, List<Runnable> later) {
    if (visitor instanceof String name) {
      Co.yield();
      later.add(() -> System.out.println(name));
    }
    return Co.done();
  }
}
