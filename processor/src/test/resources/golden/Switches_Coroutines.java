package golden;

import dev.coyield.Routine;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.RoutineMachine;
import dev.coyield.spi.machine.Origin;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Switches}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Switches_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Switches_Coroutines() {
  }

  static Routine<Integer> cost(Switches.Order order, Routine<Integer> sprint) {
    return new CostMachine(order, sprint);
  }

  /**
   * Runs {@link golden.Switches#cost}.
   */
  private static final class CostMachine extends RoutineMachine<Integer> {
    private Switches.Order order;

    private Routine<Integer> sprint;

    private Integer choice;

    CostMachine(Switches.Order order, Routine<Integer> sprint) {
      this.order = order;
      this.sprint = sprint;
    }

    @Override
    protected int resume(int at) throws Throwable {
      int arm = at;
      if (at == 0) {
        arm = switch (order) {
          case REST -> -1;
          default -> -2;
        };
      }
      // A case comes here with its negative number, a resume with its point.
      if (at <= 1) {
        switch (arm) {
          case -1, 1:
            if (at == 0) {
              // case REST
              return suspend(/* point */ 1); // Switches.java:14
            }
            at = 0;
            break;
          default:
            // default
        }
        arm = switch (order) {
          case WALK, REST -> -1;
          case RUN -> -2;
        };
      }
      // A case comes here with its negative number, a resume with its point.
      switch (arm) {
        case -1 -> {
          // case WALK, REST
          choice = 1;
        }
        default -> {
          if (at == 0) {
            // case RUN
            return await(/* point */ 2, sprint); // Switches.java:20
          }
          at = 0;
          choice = this.<Integer>awaited();
        }
      }
      return finish(choice);
    }

    @Override
    protected void release() {
      order = null;
      sprint = null;
      choice = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofCostMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofCostMachine = new Origin(
        "golden.Switches", "cost", "Switches.java", "14 20");
  }
}
