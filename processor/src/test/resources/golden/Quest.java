package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Wait;
import java.util.List;

class Quest {
  int gold;

  @Saveable
  @Coroutine
  Routine<Void> collect(List<String> towns, int price) {
    for (String town : towns) {
      travel: Co.yield(Wait.seconds(town.length()));
    }
    Co.yield(Wait.until(() -> gold >= price));
    return Co.done();
  }
}
