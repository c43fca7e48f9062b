package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.Iterator;

class LocalTypes {
  @Coroutine
  static Iterator<Integer> count(int step) {
    record Range(int from, int to) {}
    Range range = new Range(0, 3);
    var total = new Object() { int sum = step; };
    Co.yield(range.from());
    Co.yield(total.sum + range.to());
    return Co.done();
  }
}
