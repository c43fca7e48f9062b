package game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import java.util.List;

class Guard {
  private int hp = 10;

  @Coroutine
  Routine<String> patrol() {
    var found = Chest.open();
    Co.yield();
    hp -= Co.await(new Fight().strike());
    return Co.result(String.join(" ", List.of("hp=" + hp, "loot=" + found.size(), Chest.rate(1))));
  }

  private class Fight {
    @Coroutine
    Routine<Integer> strike() {
      Co.yield();
      return Co.result(Rules.DAMAGE);
    }
  }
}
