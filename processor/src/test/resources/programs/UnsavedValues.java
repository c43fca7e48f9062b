import static support.Script.*;

import dev.coyield.*;
import java.util.concurrent.TimeUnit;

/** What a machine does not keep in a field still has its value after a resume. */
public class UnsavedValues {
  private static final StringBuilder LOG = new StringBuilder("log");
  static StringBuilder current = new StringBuilder("first");

  enum Lazy {
    ONE;

    static {
      say("Lazy is initialised");
    }
  }

  static UnsavedValues noisy() {
    say("qualifier");
    return null;
  }

  static String replaceCurrent() {
    current = new StringBuilder("second");
    return "!";
  }

  @Coroutine
  @SuppressWarnings("static")
  static Routine<Void> constantOperands() {
    say(LOG.append(Co.await(later("!"))));
    say(TimeUnit.SECONDS.toMillis(Co.await(later(2))));
    say(current.append(Co.await(later(replaceCurrent()))));
    say(Lazy.ONE + Co.await(later("!")));
    say(noisy().LOG.append(Co.await(later("?"))));
    return Co.done();
  }

  @Coroutine
  static Routine<Void> constantLocals(int n) {
    final int first = 1;
    Co.yield();
    final int second = first + 1;
    switch (n) {
      case first:
        final byte third = 3;
        Co.yield();
        say(third);
        break;
      case second:
        Co.yield();
        say(second);
    }
    return Co.done();
  }

  @Coroutine
  static Routine<Void> restoredLocalAssignedByAnOperand() {
    record Step(int n) {}
    Step step = new Step(0);
    Co.await(later(step = new Step(1)));
    say(step);
    var counter = new Object() { int n = 5; };
    var kept = counter;
    Co.await(later((kept = null) == null));
    say(kept + " " + counter.n);
    return Co.done();
  }

  @Coroutine
  static Routine<Integer> endingsOfOneKind(int way) {
    outer:
    for (int i = 0; i < 2; i++) {
      for (int j = 0; j < 2; j++) {
        try {
          Co.yield();
          if (way == 0) break;
          if (way == 1) break outer;
          if (way == 2) continue;
          if (way == 3) continue outer;
          if (way == 4) return Co.result(4);
        } finally {
          say("finally " + i + j);
        }
        say("after " + i + j);
      }
    }
    return Co.result(-way);
  }

  @Coroutine
  public static Routine<?> run() {
    Co.await(constantOperands());
    for (int n = 1; n <= 3; n++) {
      Co.await(constantLocals(n));
    }
    Co.await(restoredLocalAssignedByAnOperand());
    for (int way = 0; way <= 5; way++) {
      say(Co.await(endingsOfOneKind(way)));
    }
    return Co.result("end");
  }
}
