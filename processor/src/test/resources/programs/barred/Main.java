import static kit.Kit.*;
import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import kit.Kit;

/** Each owner holds another kind of class that it cannot name. */
public class Main {
  static class Subclass {
    @Coroutine
    static Routine<String> run() {
      var saw = saw();
      Co.yield();
      Tool tool = saw;
      return Co.result(use(saw, Co.await(later(2))) + use(tool, Co.await(later(3))));
    }
  }

  static class SealedRecord {
    @Coroutine
    static Routine<String> run() {
      var round = round();
      Co.yield();
      Shape shape = round;
      return Co.result(use(round, 2) + (shape instanceof Flat) + use(round(), Co.await(later(3))));
    }
  }

  static class Interface {
    @Coroutine
    static Routine<String> run() {
      var chart = chart();
      var keys = switch (Co.await(later(1))) { case 0 -> null; default -> { Co.yield(); yield chart; } };
      return Co.result(use(key(), Co.await(later(2))) + use(keys, Co.await(later(3))));
    }
  }

  static class Generic {
    @Coroutine
    static Routine<String> run() {
      Kit<String> kit = new Kit<>();
      var slot = kit.slot("held");
      var box = box("boxed");
      Co.yield();
      return Co.result(kit.take(slot, Co.await(later(1))).trim() + open(box, Co.await(later(2))).trim());
    }
  }

  static class Thrown {
    @Coroutine
    static Routine<String> run() {
      var jam = jam();
      try {
        Co.yield();
        throw jam;
      } catch (RuntimeException e) {
        return Co.result(Co.await(later(e == jam)) + " " + jam);
      }
    }
  }

  @Coroutine
  public static Routine<?> run() {
    say(Co.await(Subclass.run()));
    say(Co.await(SealedRecord.run()));
    say(Co.await(Interface.run()));
    say(Co.await(Generic.run()));
    return Thrown.run();
  }
}
