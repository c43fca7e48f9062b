package golden;

import dev.coyield.AsyncGenerator;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import java.util.Set;

abstract class Pages {
  abstract Routine<Iterable<String>> fetch();

  @Coroutine
  AsyncGenerator<String> names() {
    for (String name : Co.await(fetch())) {
      Co.emit(name);
    }
    return Co.done();
  }

  @Coroutine
  Routine<Boolean> knows(Set<String> aliases) {
    for (String name : Co.each(names())) {
      for (String alias : aliases) {
        if (alias.equals(name)) return Co.result(true);
      }
    }
    return Co.result(false);
  }
}
