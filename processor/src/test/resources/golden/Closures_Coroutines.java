package golden;

import dev.coyield.Routine;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.RoutineMachine;
import dev.coyield.spi.Steps;
import dev.coyield.spi.machine.Origin;
import java.util.List;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Closures}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Closures_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Closures_Coroutines() {
  }

  static Routine<Void> greet(Object visitor, List<Runnable> later) {
    return new GreetMachine(visitor, later);
  }

  /**
   * Runs {@link golden.Closures#greet}.
   */
  private static final class GreetMachine extends RoutineMachine<Void> {
    private Object visitor;

    private List<Runnable> later;

    private String name;

    GreetMachine(Object visitor, List<Runnable> later) {
      this.visitor = visitor;
      this.later = later;
    }

    @Override
    protected int resume(int at) throws Throwable {
      if (at != 0 || (visitor instanceof String nameMatch && Steps.keep(name = nameMatch))) {
        if (at == 0) {
          return suspend(/* point */ 1); // Closures.java:12
        }
        at = 0;
        var nameCopy = name;
        later.add(() -> System.out.println(nameCopy));
      }
      return done();
    }

    @Override
    protected void release() {
      visitor = null;
      later = null;
      name = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofGreetMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofGreetMachine = new Origin(
        "golden.Closures", "greet", "Closures.java", "12");
  }
}
