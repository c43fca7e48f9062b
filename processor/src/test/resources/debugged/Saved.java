package debugged;

import static debugged.Stage.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

public class Saved {
  private int kills = 1;

  @Saveable
  @Coroutine
  Routine<Void> run(List<String> wolves, int reward) {
    IntSupplier bounty = () -> {
      int total = kills * reward;
      return total;
    };
    for (String wolf : wolves) {
      hunt: Co.yield();
      kills++;
      Runnable report = () -> log(wolf + bounty.getAsInt());
      Co.yield();
      report.run();
    }
    wolves.forEach(each -> {
      log(each + kills);
    });
    return Co.done();
  }

  public static Routine<?> start() {
    return new Saved().run(List.of("grey", "white"), 5);
  }
}
