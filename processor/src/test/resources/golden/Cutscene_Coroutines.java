package golden;

import dev.coyield.Routine;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.RoutineMachine;
import dev.coyield.spi.machine.Origin;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Cutscene}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Cutscene_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Cutscene_Coroutines() {
  }

  static Routine<Void> play(Cutscene self, Routine<Void> fade) {
    return new PlayMachine(self, fade);
  }

  /**
   * Runs {@link golden.Cutscene#play}.
   */
  private static final class PlayMachine extends RoutineMachine<Void> {
    private Cutscene self;

    private Routine<Void> fade;

    PlayMachine(Cutscene self, Routine<Void> fade) {
      this.self = self;
      this.fade = fade;
    }

    @Override
    protected int resume(int at) throws Throwable {
      switch (at) {
        case 0:
          // Nobody may move while this runs.
          self.say("Halt!");
          return sleep(/* point */ 1, 1); // Cutscene.java:15
        case 1: {
          // stays a local
          String answer = "Who goes there?";
          self.say(answer);
          return skipFrames(/* point */ 2, 2); // Cutscene.java:18
        }
        case 2:
          return suspend(/* point */ 3, fade); // Cutscene.java:19
        default:
          return done();
      }
    }

    @Override
    protected void release() {
      self = null;
      fade = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofPlayMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofPlayMachine = new Origin(
        "golden.Cutscene", "play", "Cutscene.java", "15 18 19");
  }
}
