package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;

class Cutscene {
  void say(String line) {}

  @Coroutine
  Routine<Void> play(Routine<Void> fade) {
    // Nobody may move while this runs.
    say("Halt!");
    Co.yield(Wait.seconds(1));
    String answer = "Who goes there?"; // stays a local
    say(answer);
    Co.yield(Wait.frames(2));
    Co.yield(fade);
    return Co.done();
  }
}
