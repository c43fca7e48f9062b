package swapped;

import dev.coyield.*;
import java.util.*;

/**
 * Starts each program, lets the debugger swap it at its first suspension, and prints its result.
 * In a program, the edit deletes the lines that end in "// old" and uncomments those after "//+".
 */
public class Player {
  static void swapNow() {}

  public static void main(String[] programs) throws Exception {
    Scheduler scheduler = new Scheduler();
    List<Job<?>> jobs = new ArrayList<>();
    for (String program : programs) {
      Class<?> type = Class.forName("swapped." + program);
      jobs.add(scheduler.start(Routine.byName(type.getConstructor().newInstance(), "run", "Ada")));
    }
    swapNow();
    for (int frame = 0; frame < 10; frame++) {
      scheduler.update(1);
    }
    for (Job<?> job : jobs) {
      System.out.println(job.failure() == null ? job.result() : job.failure().getClass().getSimpleName());
    }
  }
}
