import static support.Script.later;
import static support.Script.say;

import dev.coyield.*;

/** Before {@code super(...)} has ended, a block's classes reach the instance further out. */
public class BlocksBeforeSuper {
  private int level = 7;

  static class Quest {
    final Routine<?> script;

    Quest(Routine<?> script) {
      this.script = script;
    }
  }

  class Errand extends Quest {
    Errand(int bonus) {
      class Reward {
        int worth() { return bonus + level; }
      }
      super(Co.routine(() -> Co.await(later(1)) + new Reward().worth()));
    }

    Errand(String name) {
      super(Co.routine(() -> {
        Co.yield();
        return new Object() {
          @Override
          public String toString() { return name + level; }
        };
      }));
    }
  }

  @Coroutine
  public static Routine<?> run() {
    BlocksBeforeSuper world = new BlocksBeforeSuper();
    say(Co.await(world.new Errand(2).script));
    say(Co.await(world.new Errand("fetch").script).toString());
    return Co.done();
  }
}
