package golden;

import dev.coyield.Routine;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.Ending;
import dev.coyield.spi.RoutineMachine;
import dev.coyield.spi.machine.Origin;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Handlers}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 *
 * <p>A coroutine that is stopped inside a {@code try}, or whose wait fails there, is resumed once
 * more. {@code stoppedOrThrow} then makes it return or throw, so that its handlers run.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Handlers_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Handlers_Coroutines() {
  }

  static Routine<String> load(Handlers self) {
    return new LoadMachine(self);
  }

  /**
   * Runs {@link golden.Handlers#load}.
   */
  private static final class LoadMachine extends RoutineMachine<String> {
    private Handlers self;

    private String pendingResult;

    private Throwable failure;

    private int ending;

    private IllegalStateException e;

    LoadMachine(Handlers self) {
      this.self = self;
    }

    @Override
    protected int resume(int at) throws Throwable {
      Throwable failure2 = null;
      if (at == 0) {
        failure = null;
        ending = Ending.NORMAL;
      }
      if (at <= 2) {
        tryBlock:
        try {
          if (at <= 1) {
            try {
              if (at == 0) {
                return handOver(/* point */ 1, self.download()); // Handlers.java:16
              }
              at = 0;
              if (stoppedOrThrow()) { ending = Ending.DONE; break tryBlock; }
              pendingResult = awaited();
              ending = Ending.RESULT;
              break tryBlock;
            } catch (IllegalStateException thrown) {
              e = thrown;
              // The handler suspends, so it follows the try.
            }
            // catch (IllegalStateException e)
            return sleep(/* point */ 2, 1); // Handlers.java:18
          }
          at = 0;
          if (stoppedOrThrow()) { ending = Ending.DONE; break tryBlock; }
          pendingResult = e.getMessage();
          ending = Ending.RESULT;
        } catch (Throwable thrown2) {
          failure = thrown2;
        }
        this.e = null;
      }
      // finally
      try {
        if (at == 0) {
          return suspend(/* point */ 3, self.fadeOut()); // Handlers.java:21
        }
        at = 0;
        if (stoppedOrThrow()) { abandon(failure); return done(); }
      } catch (Throwable thrown3) {
        failure2 = thrown3;
      }
      if (stopHasCome()) {
        abandon(failure);
        abandon(failure2);
        return done();
      }
      if (failure2 != null) {
        throw failure2;
      }
      if (failure != null) {
        throw failure;
      }
      if (ending == Ending.DONE) {
        return done();
      }
      return finish(pendingResult);
    }

    @Override
    protected boolean isInTry(int point) {
      return true;
    }

    @Override
    protected boolean isInFinally(int point) {
      return point == 3;
    }

    @Override
    protected void release() {
      self = null;
      pendingResult = null;
      failure = null;
      e = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofLoadMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofLoadMachine = new Origin(
        "golden.Handlers", "load", "Handlers.java", "16 18 21");
  }
}
