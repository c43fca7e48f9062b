package dev.coyield;

import dev.coyield.engine.RunLoop;
import dev.coyield.engine.StackRoom;

/**
 * Loads the code that ends a job, by running a few on a scheduler of their own. Loading a class or
 * linking a lambda takes far more stack than {@link StackRoom} keeps, so it must not first be
 * needed when nested starts have used the stack up.
 */
final class Rehearsal {
  private static volatile boolean isDone;

  private Rehearsal() {}

  /** As {@link StackRoom#check}, and rehearses when calls first begin to nest. */
  static void checkStack(RunLoop loop) {
    if (StackRoom.check(loop) && !isDone) {
      Scheduler scheduler = new Scheduler(() -> 0);
      scheduler.onError((job, failure) -> {});
      scheduler.start(Routine.all(failing(3)));
      isDone = true;
    }
  }

  private static Routine<Void> failing(int depth) {
    Co.Block body =
        () -> {
          Scope own = Co.scope();
          Job<?> waiter =
              own.start(Routine.timeout(1, Routine.select(new Signal<Void>(), Wait.frames(1))));
          own.start(Routine.all(waiter));
          waiter.stop();
          own.start(Routine.all(Wait.seconds(1)));
          if (depth > 0) {
            own.start(failing(depth - 1));
          }
          throw new StackOverflowError();
        };
    return Co.routine(body);
  }
}
