package debugged;

import dev.coyield.*;

public class Stage {
  static void log(Object text) {}

  @Coroutine
  static Routine<Integer> later(int value) {
    Co.yield();
    if (value < 0) {
      throw new IllegalStateException("negative");
    }
    return Co.result(value);
  }

  /** Plain Java has no scheduler: there a routine has run by the time it is returned. */
  public static void main(String[] programs) throws Exception {
    for (String program : programs) {
      Object routine = Class.forName("debugged." + program).getMethod("start").invoke(null);
      if (routine.getClass() != Routine.class) {
        Class<?> scheduler = Class.forName("dev.coyield.test.TestScheduler");
        scheduler
            .getMethod("runUntilDone", Routine.class)
            .invoke(scheduler.getConstructor().newInstance(), routine);
      }
    }
  }
}
