package golden;

import dev.coyield.Routine;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.RoutineMachine;
import dev.coyield.spi.machine.Origin;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Expressions}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings({"all", "fallthrough"})
final class Expressions_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Expressions_Coroutines() {
  }

  static Routine<Boolean> attack(Expressions self) {
    return new AttackMachine(self);
  }

  /**
   * Runs {@link golden.Expressions#attack}.
   */
  private static final class AttackMachine extends RoutineMachine<Boolean> {
    private Expressions self;

    private int bonus;

    private int aimValue;

    private int before;

    private boolean both;

    AttackMachine(Expressions self) {
      this.self = self;
    }

    @Override
    protected int resume(int at) throws Throwable {
      switch (at) {
        case 0:
          return await(/* point */ 1, self.roll()); // Expressions.java:18
        case 1:
          bonus = this.<Integer>awaited();
          aimValue = self.aim();
          return await(/* point */ 2, self.roll()); // Expressions.java:19
        case 2:
          self.hit(aimValue, this.<Integer>awaited() + bonus);
          before = self.health;
          return await(/* point */ 3, self.roll()); // Expressions.java:20
        case 3:
          at = 0;
          self.health = before - this.<Integer>awaited();
          both = self.health > 0;
          // fall through
        default:
          if (at != 0 || both) {
            if (at == 0) {
              return await(/* point */ 4, self.roll()); // Expressions.java:21
            }
            at = 0;
            both = this.<Integer>awaited() > 3;
          }
          return finish(both);
      }
    }

    @Override
    protected void release() {
      self = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofAttackMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofAttackMachine = new Origin(
        "golden.Expressions", "attack", "Expressions.java", "18 19 20 21");
  }
}
