package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.Iterator;

class Branches {
  @Coroutine
  static Iterator<String> classify(int n) {
    if (n < 0) {
      Co.yield("negative");
    } else if (n == 0) {
      return Co.done();
    } else {
      Co.yield("positive");
    }
    Co.yield("checked");
    return Co.done();
  }
}
