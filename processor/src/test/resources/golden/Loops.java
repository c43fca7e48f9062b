package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.List;
import java.util.stream.IntStream;

class Loops {
  @Coroutine
  static IntStream cells(List<int[]> rows) {
    rows:
    for (int[] row : rows) {
      for (int cell : row) {
        if (cell < 0) continue rows;
        Co.yield(cell);
      }
    }
    return Co.done();
  }
}
