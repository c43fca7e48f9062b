package golden;

import dev.coyield.spi.Compatibility;
import dev.coyield.spi.GeneratorMachine;
import dev.coyield.spi.Steps;
import dev.coyield.spi.machine.Origin;
import java.util.Iterator;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Inheritance}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Inheritance_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Inheritance_Coroutines() {
  }

  static Iterator<Object> describe(Inheritance self) {
    return new DescribeMachine(self);
  }

  /**
   * A stand-in: the linker replaces each call.
   */
  private static View.AbstractQueueSuper superOf(Inheritance real) {
    throw Steps.unlinked();
  }

  /**
   * A stand-in: the linker replaces each call.
   */
  private static View.InheritanceView view(Inheritance real) {
    throw Steps.unlinked();
  }

  /**
   * Runs {@link golden.Inheritance#describe}.
   */
  private static final class DescribeMachine extends GeneratorMachine<Object> {
    private Inheritance self;

    DescribeMachine(Inheritance self) {
      this.self = self;
    }

    @Override
    protected int resume(int at) throws Throwable {
      if (at == 0) {
        return emit(/* point */ 1, superOf(self).toString()); // Inheritance.java:18
      }
      if (at == 1) {
        return emit(/* point */ 2, view(self).clone()); // Inheritance.java:19
      }
      return done();
    }

    @Override
    protected void release() {
      self = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofDescribeMachine;
    }
  }

  /**
   * Stand-ins for what only the owner may name. The linker swaps in the real ones.
   */
  private static final class View {
    static class AbstractQueueSuper {
      public native String toString();
    }

    static class InheritanceView {
      public native Object clone() throws CloneNotSupportedException;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofDescribeMachine = new Origin(
        "golden.Inheritance", "describe", "Inheritance.java", "18 19");
  }
}
