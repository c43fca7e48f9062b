package golden;

import dev.coyield.spi.Compatibility;
import dev.coyield.spi.GeneratorMachine;
import dev.coyield.spi.machine.Origin;
import java.util.Iterator;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Branches}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Branches_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Branches_Coroutines() {
  }

  static Iterator<String> classify(int n) {
    return new ClassifyMachine(n);
  }

  /**
   * Runs {@link golden.Branches#classify}.
   */
  private static final class ClassifyMachine extends GeneratorMachine<String> {
    private int n;

    ClassifyMachine(int n) {
      this.n = n;
    }

    @Override
    protected int resume(int at) throws Throwable {
      if (at <= 2) {
        if (at == 0 ? n < 0 : at <= 1) {
          if (at == 0) {
            return emit(/* point */ 1, "negative"); // Branches.java:11
          }
          at = 0;
        } else if (at == 0 && n == 0) {
          return done();
        } else {
          if (at == 0) {
            return emit(/* point */ 2, "positive"); // Branches.java:15
          }
          at = 0;
        }
        return emit(/* point */ 3, "checked"); // Branches.java:17
      }
      return done();
    }

    @Override
    protected Origin origin() {
      return Origins.ofClassifyMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofClassifyMachine = new Origin(
        "golden.Branches", "classify", "Branches.java", "11 15 17");
  }
}
