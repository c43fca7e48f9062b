package dev.coyield.engine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Steps a job until it has nothing left to do at once. Entering and leaving routines and parts, and
 * stopping background jobs, are turns of one loop here, so nothing recurses over depth.
 */
final class Stepper {
  /** The fiber that {@link #run} or {@link #poll} is running. */
  @Nullable Fiber running;

  private final RunLoop loop;
  private final RunLoop.Dispatcher dispatcher;

  Stepper(RunLoop loop, RunLoop.Dispatcher dispatcher) {
    this.loop = loop;
    this.dispatcher = dispatcher;
  }

  /**
   * Runs a fiber that waits nowhere. If {@code stepped}, the first step was made, with that result.
   */
  void run(Fiber first, boolean stepped, boolean suspended) {
    BaseJob job = first.job();
    Fiber outer = running;
    Carrying carrying = loop.carrying;
    Object[] outerValues = carrying == null ? null : carrying.swap(first.carried());
    Fiber fiber = first;
    job.executing = true;
    running = first;
    try {
      Fiber next = stepped ? afterStep(first, suspended) : first;
      while (next != null || (next = afterJob(fiber)) != null) {
        fiber = next;
        switchTo(fiber);
        StopMark mark = fiber.mark();
        if (mark != null) {
          Unwinding.beforeStep(fiber, mark);
        }
        next = afterStep(fiber, Routines.step(fiber));
      }
    } finally {
      running = outer;
      job.executing = false;
      if (carrying != null) {
        fiber.setCarried(carrying.swap(outerValues));
      }
    }
    if (job.top == null) {
      Jobs.end(job);
    }
  }

  private void switchTo(Fiber fiber) {
    Fiber before = running;
    if (before != fiber) {
      running = fiber;
      if (loop.carrying != null && before != null) {
        before.setCarried(loop.carrying.swap(fiber.carried()));
      }
    }
  }

  /** Acts on a step, and returns the fiber to step next. */
  private @Nullable Fiber afterStep(Fiber fiber, boolean suspended) {
    return suspended ? afterSuspension(fiber) : afterFinish(fiber);
  }

  private @Nullable Fiber afterSuspension(Fiber fiber) {
    if (fiber.state == States.CALLING) {
      return call(fiber, (Fiber) Objects.requireNonNull(fiber.waitingFor));
    }
    StopMark mark = fiber.mark();
    if (mark != null && fiber.state != States.READY) {
      Unwinding.atPoint(fiber, mark);
    }
    if (fiber.state == States.YIELDED || fiber.state == States.HANDING_OVER) {
      dispatch(fiber); // Also if a stop is due, so that the operand is stopped like any other.
    }
    if (Unwinding.isDue(fiber)) {
      Requests.cancel(fiber);
      return fiber;
    }
    if (fiber.state == States.RESTING) {
      Routines.rest(fiber);
      passStopOn(fiber);
      return fiber;
    }
    // A pause holds back clean-up that waits, but not the steps in which a stop closes a loop.
    boolean unwinds = mark != null && (fiber.top().isCleanUp() || fiber.outcome == Failure.STOP);
    if (fiber.state == States.READY && (unwinds || !Pausing.isFrozen(fiber))) {
      return fiber;
    } else if (fiber.state == States.GIVING_WAY) {
      loop.wake(fiber);
    } else {
      fiber.agenda().add(fiber);
    }
    return fiber instanceof Part part && part.parent.state == States.CALLING ? part.parent : null;
  }

  private static Fiber call(Fiber caller, Fiber callee) {
    caller.waitingFor = null;
    if (callee instanceof BaseJob other) {
      other.extras().caller = caller;
      other.executing = true;
    } else if (Pausing.isFrozen(callee) && callee.mark() == null) {
      Pausing.holdBack(callee);
      return caller;
    }
    return callee;
  }

  /** Acts on what the fiber has yielded. If that needs no waiting, the fiber is READY. */
  private void dispatch(Fiber fiber) {
    Object yielded = Objects.requireNonNull(fiber.waitingFor);
    boolean isTailCall = fiber.state == States.HANDING_OVER;
    fiber.state = States.READY;
    fiber.waitingFor = null;
    try {
      if (yielded instanceof BaseRoutine routine && Routines.isUnstarted(routine)) {
        if (isTailCall) {
          Routines.pop(fiber);
        }
        Routines.push(fiber, routine);
      } else {
        dispatcher.dispatch(fiber, yielded);
      }
    } catch (Throwable thrown) {
      fiber.outcome = Routines.raise(fiber, thrown);
    }
  }

  private @Nullable Fiber afterFinish(Fiber fiber) {
    BaseRoutine finished = fiber.top();
    Routines.pop(fiber);
    if (!(finished instanceof Drain)) {
      // The result can get lost only on its way through a combinator, or to a stop.
      if (fiber.outcome != null && (fiber instanceof Part || fiber.mark() != null)) {
        claimResult(fiber, finished);
      }
      passStopOn(fiber);
      if (fiber.top != null) {
        return fiber;
      }
      if (fiber.mark() != null) {
        fiber.outcome = Failure.STOP;
      }
      if (Drain.begin(fiber)) {
        return fiber;
      }
    }
    if (fiber instanceof Part part) {
      part.passJobsOn();
      Requests.cancel(part.parent);
      ((Fork) part.parent.top()).partEnded(part.index, Requests.takeOutcome(part));
      return part.parent;
    }
    return null;
  }

  /** What a relay gives is not its own: it has a claim already, or it is a job's or a signal's. */
  private static void claimResult(Fiber fiber, BaseRoutine finished) {
    if (fiber.outcome instanceof AutoCloseable resource
        && !finished.relays()
        && Closing.isWantedBy(fiber)) {
      fiber.outcome = new Closing(resource);
    }
  }

  private static void passStopOn(Fiber fiber) {
    StopMark mark = fiber.mark();
    if (mark != null) {
      Unwinding.afterRoutine(fiber, mark);
    }
  }

  /** Returns the fiber to step when the last one's job has suspended or ended, if there is one. */
  private @Nullable Fiber afterJob(Fiber last) {
    BaseJob job = last.job();
    JobExtras extras = job.extras;
    if (extras == null) {
      return null;
    }
    if (Unwinding.isDue(
        job)) { // A part has stopped its own job, and its siblings have yet to hear.
      Requests.cancel(job);
      return job;
    }
    extras.tweenDue = Clock.NEVER;
    Fiber caller = extras.caller;
    if (caller != null) {
      extras.caller = null;
      job.executing = false;
      switchTo(caller);
      if (job.top == null) {
        Jobs.end(job);
      }
    }
    return caller;
  }

  /**
   * Polls a fiber where it waits, and returns whether that has changed nothing. The condition
   * counts as the job's own code, which may stop or pause it.
   */
  boolean poll(Fiber fiber) {
    BaseJob job = fiber.job();
    Carrying carrying = loop.carrying;
    Object[] outerValues = carrying == null ? null : carrying.swap(fiber.carried());
    fiber.state = States.RUNNING;
    job.executing = true;
    running = fiber;
    try {
      fiber.state = Agenda.pollOf(fiber).keepWaiting() ? States.POLLED : States.READY;
    } catch (Throwable thrown) {
      fiber.state = States.READY;
      fiber.outcome = Routines.raise(fiber, thrown);
    } finally {
      running = null;
      job.executing = false;
      if (carrying != null) {
        fiber.setCarried(carrying.swap(outerValues));
      }
    }
    return fiber.state == States.POLLED && isUndisturbed(fiber, job);
  }

  /** Acts on a {@link #poll} that has changed something. */
  void afterPoll(Fiber fiber) {
    if (Unwinding.isDue(fiber)) {
      Unwinding.atPoint(fiber, Objects.requireNonNull(fiber.mark()));
    }
    if (fiber.state == States.READY || Unwinding.isDue(fiber)) {
      Requests.cancel(fiber);
    }
    if (Unwinding.isDue(fiber) || (fiber.state == States.READY && !Pausing.isFrozen(fiber))) {
      loop.run(fiber);
      return;
    }
    if (Pausing.isFrozen(fiber)) {
      fiber.agenda().takeOut(fiber);
    }
    if (Unwinding.isDue(fiber.job())) {
      Requests.cancel(fiber.job());
      loop.run(fiber.job());
    }
  }

  /** Tells whether a fiber's code has left it neither marked nor paused, and nobody woken. */
  boolean isUndisturbed(Fiber fiber, BaseJob job) {
    return job.status == BaseJob.ACTIVE
        && !job.frozen
        && (fiber == job || fiber.mark() == null)
        && loop.playing.woken.isAlone();
  }
}
