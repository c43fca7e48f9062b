import static support.Script.*;

import dev.coyield.*;

/** The user's classes keep their meaning where a machine inherits a type of the same name. */
public class Main {
  static class Abroad {
    @Coroutine
    static Routine<String> play() {
      var winner = Co.await(league.Winner.play("blue"));
      Co.yield();
      return Co.result(winner.team());
    }
  }

  @Coroutine
  public static Routine<?> run() {
    Winner winner = new Winner(Co.await(later("red")));
    Co.yield();
    say(winner.name + Winner.count + Winner.class.getName());
    say(Co.await(Abroad.play()));
    return Co.result(null);
  }
}
