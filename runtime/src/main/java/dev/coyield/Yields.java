package dev.coyield;

import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import java.util.Iterator;
import java.util.concurrent.CompletionStage;

/** Tells the engine what each kind of object means when a routine yields it. */
final class Yields {
  private Yields() {}

  static void dispatch(Fiber fiber, Object yielded) {
    if (yielded instanceof Routine<?> routine) {
      Routines.push(fiber, BuiltIn.toEnter(routine));
    } else if (yielded instanceof Wait wait) {
      Waits.request(wait, fiber);
    } else if (yielded instanceof Signal<?> signal) {
      signal.waiters().park(fiber);
    } else if (yielded instanceof Job<?> job) {
      Jobs.await(fiber, job);
    } else if (yielded instanceof CompletionStage<?> future) {
      Jobs.scopeOf(fiber).loop.futures.await(fiber, future);
    } else if (yielded instanceof Iterator<?> steps) {
      Routines.push(fiber, new IteratorRoutine(steps));
    } else {
      Requests.frames(fiber, 1);
    }
  }
}
