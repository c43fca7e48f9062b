package dev.coyield;

import dev.coyield.spi.Machines;
import dev.coyield.spi.Traces;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stack of routines of which only the top one runs, and what that one waits for. Each {@link Job}
 * is a fiber, and has a further one for each running {@link Part} of a group.
 *
 * <p>States are bytes and fields are shared, because a million sleeping jobs are a million of
 * these.
 */
abstract sealed class Fiber extends Node permits Job, Part {
  // What a fiber is waiting for.

  static final byte RUNNING = 0;

  /** Its turn. {@link #value} holds what it resumes with. */
  static final byte READY = 1;

  static final byte NEXT_FRAME = 2;
  static final byte FRAMES = 3;
  static final byte GAME_TIME = 4;
  static final byte REAL_TIME = 5;

  /** The {@link Poll} in {@link #value}. */
  static final byte POLLED = 6;

  /** A signal, channel, job, future or group, which is in {@link #value} and will wake it. */
  static final byte EVENT = 7;

  /** One of its parts, which the driver is running now. */
  static final byte CALLING = 8;

  /** Its first update, in the inbox. */
  static final byte POSTED = 9;

  /** For {@link #dispatch} to look at the yielded object in {@link #value}. */
  static final byte YIELDED = 10;

  // How far stopping has come.

  private static final byte UNMARKED = 0;
  private static final byte MARKED = 1;

  /** The top routine has been told, so it is running its clean-up. */
  private static final byte CLEANING_UP = 2;

  byte waiting;
  private byte stopping;

  @Nullable Routine<?> top;

  /** What passes to and from the top routine: what it yields, and a result or an {@link Abrupt}. */
  @Nullable Object value;

  /**
   * When the wait is over, in the wait's unit. It is relative to now in a request and in a paused
   * job, and otherwise absolute.
   */
  long due;

  /** Rises with each suspension in a scheduler, and so gives the order of yielding. */
  long ticket;

  /** Its place in a {@link TimerWheel}: a cell of the slots or, inverted, one of the due timers. */
  int timerIndex = TimerWheel.ABSENT;

  abstract Job<?> job();

  final Driver driver() {
    return job().scope.driver;
  }

  @SuppressWarnings("NullAway") // Only a fiber that has ended has no routine.
  final Routine<?> top() {
    return top;
  }

  final void request(byte wait) {
    waiting = wait;
    if (value != null) {
      value = null;
    }
  }

  final void request(byte wait, Object operand) {
    waiting = wait;
    value = operand;
  }

  final void requestTimer(byte wait, long length) {
    request(wait);
    due = length;
  }

  final void requestFrames(int frames) {
    requestTimer(frames > 1 ? FRAMES : NEXT_FRAME, frames);
  }

  /**
   * Runs the top routine. Returns true if it has suspended with a request, and false if it has
   * finished with its outcome in {@link #value}.
   */
  final boolean step() {
    Routine<?> routine = top();
    waiting = RUNNING;
    if (value instanceof Abrupt && !Machines.isInTry(routine)) {
      return false;
    }
    try {
      boolean suspended = Machines.resume(routine);
      if (suspended && waiting == RUNNING) {
        request(NEXT_FRAME);
      }
      return suspended;
    } catch (Throwable failure) {
      value = new Abrupt(failure);
      explain(failure);
      return false;
    }
  }

  /** Makes a routine the top one, at the given depth. */
  final void enter(Routine<?> wanted, int depth) {
    Routine<?> routine = wanted.toEnter();
    if (routine.depth != 0) {
      throw new IllegalStateException(
          "The routine "
              + Machines.nameOf(routine)
              + " has already been started, and a routine runs once. Call its method again for a"
              + " new one, or wait for its Job.");
    }
    Machines.checkDepth(depth);
    routine.depth = depth;
    routine.fiber = this;
    routine.caller = top;
    top = routine;
  }

  /** Gives a part of the top routine its first routine, or returns the reason why not. */
  final @Nullable Abrupt enterPart(Part part, Routine<?> routine) {
    try {
      part.enter(routine, top().depth + 1);
      return null;
    } catch (IllegalStateException refusal) {
      return raise(refusal);
    }
  }

  /** Drops the top routine, which has finished. Its outcome stays in {@link #value}. */
  final void leave() {
    Routine<?> routine = top();
    try {
      Machines.release(routine);
    } catch (Throwable closing) {
      explain(closing);
      Throwable failure = Abrupt.failureOf(value);
      if (failure == null) {
        value = new Abrupt(closing);
      } else if (failure != closing) {
        failure.addSuppressed(closing);
      }
    }
    top = routine.caller;
    routine.caller = null;
    routine.fiber = null;
    if (stopping == CLEANING_UP) {
      stopping = MARKED;
    }
  }

  /** Turns the yielded object into a wait. If there is nothing to wait for, the fiber is READY. */
  final void dispatch() {
    Object yielded = value;
    request(READY);
    try {
      if (yielded instanceof Routine<?> routine) {
        enter(routine, top().depth + 1);
      } else if (yielded instanceof Wait wait) {
        Waits.request(wait, this);
      } else if (yielded instanceof Signal<?> signal) {
        signal.waiters.add(this, signal);
      } else if (yielded instanceof Job<?> job) {
        if (job.isDone()) {
          value = outcomeOf(job);
        } else {
          job.waiters().add(this, job);
        }
      } else if (yielded instanceof CompletionStage<?> future) {
        FutureRelay.await(future, this);
      } else if (yielded instanceof Iterator<?> steps) {
        enter(new IteratorRoutine(steps), top().depth + 1);
      } else {
        request(NEXT_FRAME);
      }
    } catch (Throwable failure) {
      request(READY, raise(failure));
    }
  }

  /** Asks the polled wait. Once that is over, {@link #value} holds what to resume with. */
  final boolean keepWaiting(Poll poll) {
    try {
      if (poll.keepWaiting()) {
        return true;
      }
      value = null;
    } catch (Throwable failure) {
      value = raise(failure);
    }
    return false;
  }

  /** What this fiber resumes with after waiting for a job that has ended. */
  final @Nullable Object outcomeOf(Job<?> ended) {
    if (top instanceof JoinRoutine) {
      return null;
    }
    return ended.state() == Job.State.STOPPED
        ? raise(new CancellationException(ended + " was stopped."))
        : ended.value;
  }

  /** Leaves whatever it is waiting in, so that nothing wakes it or holds on to it. */
  final void leaveWait() {
    if (value instanceof FutureRelay relay) {
      relay.abandon();
    }
    value = null;
    driver().agenda.remove(this);
  }

  final void markStopped() {
    if (stopping == UNMARKED) {
      stopping = MARKED;
    }
  }

  final boolean isMarked() {
    return stopping != UNMARKED;
  }

  final boolean isStopping() {
    return isMarked() || job().isMarked();
  }

  /** Arranges that the top routine of a stopping fiber is told so, once, in its next step. */
  final void deliverStop() {
    if (stopping != CLEANING_UP) {
      stopping = CLEANING_UP;
      value = Abrupt.STOP;
    }
  }

  /** Takes back the request of a stopping fiber. In clean-up, the request is an error. */
  final void refuseSuspension() {
    leaveWait();
    if (stopping == CLEANING_UP) {
      value =
          raise(
              new IllegalStateException(
                  "A routine cannot suspend while it is being stopped. Start clean-up that takes"
                      + " time as a job of its own."));
    }
  }

  /** This fiber and, depth first, those of the parts below it. */
  final List<Fiber> withParts() {
    if (!(top instanceof Group)) {
      return List.of(this);
    }
    List<Fiber> fibers = new ArrayList<>();
    Deque<Fiber> work = new ArrayDeque<>(List.of(this));
    while (!work.isEmpty()) {
      Fiber fiber = work.pop();
      fibers.add(fiber);
      if (fiber.top instanceof Group<?> group) {
        List<Part> parts = group.liveParts();
        for (int i = parts.size() - 1; i >= 0; i--) {
          work.push(parts.get(i));
        }
      }
    }
    return fibers;
  }

  /** Shows the user's lines in a failure that the top routine's code took part in. */
  final void explain(Throwable failure) {
    Traces.escaped(failure, top().depth, chain());
  }

  /** Makes a failure of the runtime's look as if the suspension point had thrown it. */
  final Abrupt raise(Throwable failure) {
    Traces.raised(failure, Fiber.class, chain());
    return new Abrupt(failure);
  }

  /** The top routine, the one that waits for it, and so on. */
  final Iterable<Routine<?>> chain() {
    return () -> Stream.<Routine<?>>iterate(top, Objects::nonNull, Fiber::waiterOf).iterator();
  }

  private static @Nullable Routine<?> waiterOf(Routine<?> routine) {
    if (routine.caller != null) {
      return routine.caller;
    }
    Fiber fiber = routine.fiber();
    Fiber waiter = fiber instanceof Part part ? part.parent : fiber.job().soleWaiter();
    return waiter == null ? null : waiter.top;
  }
}
