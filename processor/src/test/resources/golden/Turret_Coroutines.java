package golden;

import dev.coyield.Routine;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.RoutineMachine;
import dev.coyield.spi.Steps;
import dev.coyield.spi.machine.Origin;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Turret}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Turret_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Turret_Coroutines() {
  }

  static Routine<Void> fire(Turret self, int bursts) {
    return new FireMachine(self, bursts);
  }

  /**
   * A stand-in: the linker replaces each call.
   */
  private static View.TurretView view(Turret real) {
    throw Steps.unlinked();
  }

  /**
   * Runs {@link golden.Turret#fire}.
   */
  private static final class FireMachine extends RoutineMachine<Void> {
    private Turret self;

    private int bursts;

    private int i;

    FireMachine(Turret self, int bursts) {
      this.self = self;
      this.bursts = bursts;
    }

    @Override
    protected int resume(int at) throws Throwable {
      if (at == 0) {
        i = 0;
      }
      for (; at != 0 || i < bursts; i++) {
        if (at == 0) {
          self.shoot();
          return sleep(/* point */ 1, 0.5); // Turret.java:17
        }
        at = 0;
        view(self).ammo--;
      }
      return done();
    }

    @Override
    protected void release() {
      self = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofFireMachine;
    }
  }

  /**
   * Stand-ins for what only the owner may name. The linker swaps in the real ones.
   */
  private static final class View {
    static class TurretView {
      int ammo;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofFireMachine = new Origin(
        "golden.Turret", "fire", "Turret.java", "17");
  }
}
