package game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.util.List;
import java.util.Map;

@Saveable
final class Quests {
  static int gold;

  private Quests() {}

  @Coroutine
  static Routine<Void> trade(Signal<String> bell, int price) {
    for (Map.Entry<String, Integer> stall : Map.of("fish", 2).entrySet()) {
      Generator<String> cries = cries();
      System.out.println(cries.next());
      Co.yield(Routine.all(bell, Wait.seconds(1), Wait.until(() -> gold >= price)));
      System.out.println(cries.next() + " " + stall);
    }
    return Co.done();
  }

  @Coroutine
  private static Generator<String> cries() {
    Co.yieldAll(List.of("fresh", "sold"));
    return Co.done();
  }
}
