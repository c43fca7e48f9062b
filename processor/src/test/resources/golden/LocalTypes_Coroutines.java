package golden;

import dev.coyield.spi.Compatibility;
import dev.coyield.spi.GeneratorMachine;
import dev.coyield.spi.Steps;
import dev.coyield.spi.machine.Origin;
import java.util.Iterator;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.LocalTypes}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class LocalTypes_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private LocalTypes_Coroutines() {
  }

  static Iterator<Integer> count(int step) {
    return new CountMachine(step);
  }

  /**
   * Runs {@link golden.LocalTypes#count}.
   */
  private static final class CountMachine extends GeneratorMachine<Integer> {
    private int step;

    private Object rangeSaved;

    private Object totalSaved;

    CountMachine(int step) {
      this.step = step;
    }

    @Override
    protected int resume(int at) throws Throwable {
      // Closures capture these locals, as they may outlive the machine's fields.
      int step = this.step;
      record Range(int from, int to) {}
      Range range = Steps.restore(rangeSaved);
      if (at == 0) {
        range = new Range(0, 3);
      }
      // No field can have this type, so each resume declares the local again.
      var total = at == 0 ? new Object() { int sum = step; } : null;
      if (at != 0) {
        total = Steps.restore(totalSaved);
      }
      if (at == 0) {
        rangeSaved = range;
        totalSaved = total;
        return emit(/* point */ 1, range.from()); // LocalTypes.java:13
      }
      if (at == 1) {
        rangeSaved = range;
        totalSaved = total;
        return emit(/* point */ 2, total.sum + range.to()); // LocalTypes.java:14
      }
      return done();
    }

    @Override
    protected void release() {
      rangeSaved = null;
      totalSaved = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofCountMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofCountMachine = new Origin(
        "golden.LocalTypes", "count", "LocalTypes.java", "13 14");
  }
}
