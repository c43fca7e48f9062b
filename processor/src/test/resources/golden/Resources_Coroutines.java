package golden;

import dev.coyield.Generator;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.Ending;
import dev.coyield.spi.GeneratorMachine;
import dev.coyield.spi.YieldsInTry;
import dev.coyield.spi.machine.Origin;
import java.io.BufferedReader;
import java.io.StringReader;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Resources}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 *
 * <p>A coroutine that is stopped inside a {@code try}, or whose wait fails there, is resumed once
 * more. {@code stoppedOrThrow} then makes it return or throw, so that its handlers run.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Resources_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Resources_Coroutines() {
  }

  @YieldsInTry
  static Generator<String> lines(String text) {
    return new LinesMachine(text);
  }

  /**
   * Runs {@link golden.Resources#lines}.
   */
  private static final class LinesMachine extends GeneratorMachine<String> {
    private String text;

    private BufferedReader reader;

    private String line;

    LinesMachine(String text) {
      this.text = text;
    }

    @Override
    protected int resume(int at) throws Throwable {
      Throwable failure = null;
      int ending = Ending.NORMAL;
      if (at == 0) {
        reader = new BufferedReader(new StringReader(text));
      }
      tryBlock:
      try {
        while (at != 0 || (line = reader.readLine()) != null) {
          if (at == 0) {
            return emit(/* point */ 1, line); // Resources.java:15
          }
          at = 0;
          if (stoppedOrThrow()) { ending = Ending.DONE; break tryBlock; }
        }
      } catch (Throwable thrown) {
        failure = thrown;
      }
      closeResource(reader, failure);
      if (failure != null) {
        throw failure;
      }
      if (ending == Ending.DONE) {
        return done();
      }
      return done();
    }

    @Override
    protected boolean isInTry(int point) {
      return true;
    }

    @Override
    protected void release() {
      text = null;
      reader = null;
      line = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofLinesMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofLinesMachine = new Origin(
        "golden.Resources", "lines", "Resources.java", "15");
  }
}
