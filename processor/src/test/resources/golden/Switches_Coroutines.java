package golden;

import dev.coyield.Routine;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.Origin;
import dev.coyield.spi.RoutineMachine;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Switches}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings({"all", "auxiliaryclass", "cast", "dangling-doc-comments", "deprecation",
    "divzero", "empty", "fallthrough", "finally", "identity", "lossy-conversions", "overloads",
    "overrides", "preview", "rawtypes", "removal", "restricted", "serial", "static", "strictfp",
    "synchronization", "try", "unchecked", "varargs"})
final class Switches_Coroutines {
  static {
    Compatibility.require(1, "0.1.0");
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

    private Switches.Order selector;

    private Integer choice;

    private int arm;

    CostMachine(Switches.Order order, Routine<Integer> sprint) {
      this.order = order;
      this.sprint = sprint;
    }

    @Override
    protected int resume(int at) throws Throwable {
      if (at == 0) {
        selector = order;
      }
      if (at <= 1) {
        switch (selector) {
          case REST:
            if (at == 0) {
              return suspend(1); // Switches.java:14
            }
            at = 0;
            break;
          default:
        }
      }
      if (at == 0) {
        this.selector = null;
      }
      chosen: {
        if (at == 0) {
          arm = switch (order) {
            case WALK, REST -> 1;
            case RUN -> 2;
          };
        }
        switch (arm) {
          case 1 -> {
            choice = 1;
            break chosen;
          }
          default -> {
            if (at == 0) {
              return await(2, sprint); // Switches.java:20
            }
            at = 0;
            choice = this.<Integer>awaited();
            break chosen;
          }
        }
      }
      return finish(choice);
    }

    @Override
    protected void release() {
      order = null;
      sprint = null;
      selector = null;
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
        "golden.Switches", "cost", "Switches.java",
        "14 20",
        "33:11 54:12 58:13 60:14 72:18 73:19 74:20 79:19 84:20 92:18");
  }
}
