package league;

import dev.coyield.*;

public record Winner(String team) {
  @Coroutine
  public static Routine<Winner> play(String team) {
    Winner winner = new Winner(team);
    Co.yield();
    return Co.result(winner);
  }
}
