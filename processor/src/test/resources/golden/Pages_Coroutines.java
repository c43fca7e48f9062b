package golden;

import dev.coyield.AsyncGenerator;
import dev.coyield.Routine;
import dev.coyield.spi.AsyncGeneratorMachine;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.Ending;
import dev.coyield.spi.Loops;
import dev.coyield.spi.RoutineMachine;
import dev.coyield.spi.Steps;
import dev.coyield.spi.generator.Cursor;
import dev.coyield.spi.machine.Origin;
import java.util.Iterator;
import java.util.Set;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Pages}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 *
 * <p>A coroutine that is stopped inside a {@code try}, or whose wait fails there, is resumed once
 * more. {@code stoppedOrThrow} then makes it return or throw, so that its handlers run.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Pages_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Pages_Coroutines() {
  }

  static AsyncGenerator<String> names(Pages self) {
    return new NamesMachine(self);
  }

  static Routine<Boolean> knows(Pages self, Set<String> aliases) {
    return new KnowsMachine(self, aliases);
  }

  /**
   * Runs {@link golden.Pages#names}.
   */
  private static final class NamesMachine extends AsyncGeneratorMachine<String> {
    private Pages self;

    private Iterator<String> nameIterator;

    private AutoCloseable nameGenerator;

    NamesMachine(Pages self) {
      this.self = self;
    }

    @Override
    protected int resume(int at) throws Throwable {
      Throwable failure = null;
      int ending = Ending.NORMAL;
      if (at == 0) {
        return await(/* point */ 1, self.fetch()); // Pages.java:14
      }
      if (at == 1) {
        at = 0;
        var nameSource = this.<Iterable<String>>awaited();
        nameIterator = nameSource.iterator();
        nameGenerator = Loops.madeBy(nameSource, nameIterator);
      }
      tryBlock:
      try {
        while (at != 0 || nameIterator.hasNext()) {
          if (at == 0) {
            String name = nameIterator.next();
            return emit(/* point */ 2, name); // Pages.java:15
          }
          at = 0;
          if (stoppedOrThrow()) { ending = Ending.DONE; break tryBlock; }
        }
      } catch (Throwable thrown) {
        failure = thrown;
      }
      closeResource(nameGenerator, failure);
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
      return point == 2;
    }

    @Override
    protected void release() {
      self = null;
      nameIterator = null;
      nameGenerator = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofNamesMachine;
    }
  }

  /**
   * Runs {@link golden.Pages#knows}.
   */
  private static final class KnowsMachine extends RoutineMachine<Boolean> {
    private Pages self;

    private Set<String> aliases;

    private Boolean pendingResult;

    private Cursor<String> nameCursor;

    private Throwable failure;

    private int ending;

    KnowsMachine(Pages self, Set<String> aliases) {
      this.self = self;
      this.aliases = aliases;
    }

    @Override
    protected int resume(int at) throws Throwable {
      Throwable failure2 = null;
      if (at == 0) {
        nameCursor = Steps.each(self.names());
        failure = null;
        ending = Ending.NORMAL;
      }
      if (at <= 1) {
        tryBlock:
        try {
          while (true) {
            if (at == 0) {
              return await(/* point */ 1, nameCursor.next()); // Pages.java:22
            }
            at = 0;
            if (stoppedOrThrow()) { ending = Ending.DONE; break tryBlock; }
            if (!this.<Boolean>awaited()) {
              break;
            }
            String name = nameCursor.element();
            try (var aliasLoop = Loops.over(aliases)) { for (String alias : aliasLoop) {
              if (alias.equals(name)) { pendingResult = true; ending = Ending.RESULT; break tryBlock; }
            } }
          }
          ending = Ending.NORMAL;
        } catch (Throwable thrown) {
          failure = thrown;
        }
      }
      // finally
      try {
        if (at == 0) {
          return await(/* point */ 2, nameCursor.close(failure)); // Pages.java:22
        }
        at = 0;
        if (stoppedOrThrow()) { abandon(failure); return done(); }
      } catch (Throwable thrown2) {
        failure2 = thrown2;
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
      if (ending == Ending.RESULT) {
        return finish(pendingResult);
      }
      return finish(false);
    }

    @Override
    protected boolean isInTry(int point) {
      return true;
    }

    @Override
    protected boolean isInFinally(int point) {
      return point == 2;
    }

    @Override
    protected void release() {
      self = null;
      aliases = null;
      pendingResult = null;
      nameCursor = null;
      failure = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofKnowsMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofNamesMachine = new Origin(
        "golden.Pages", "names", "Pages.java", "14 15");

    static final Origin ofKnowsMachine = new Origin(
        "golden.Pages", "knows", "Pages.java", "22 22");
  }
}
