package dev.coyield.engine;

import dev.coyield.spi.machine.RuntimeCode;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the fibers of one scheduler. Entering and leaving routines and child fibers is a loop here,
 * and woken fibers wait in a queue until the outermost call ends, so nothing recurses.
 */
public final class RunLoop {
  /** Turns a yielded object into a request, a routine to enter or an outcome. */
  public interface Dispatcher {
    void dispatch(Fiber fiber, Object yielded);
  }

  /** Each thread's current loop, in a plain array so that an idle thread keeps no class of ours. */
  private static final ThreadLocal<@Nullable Object[]> CURRENT =
      new ThreadLocal<>() {
        @Override
        protected Object[] initialValue() {
          return new Object[1];
        }
      };

  static {
    RuntimeCode.hidePackageOf(RunLoop.class);
  }

  public final Inbox inbox = new Inbox();
  public final Reporter reporter = new Reporter(this);
  public final Futures futures = new Futures(inbox);
  public final Agenda agenda;
  public final ScopeNode root;

  /** The open resources that its jobs have taken, oldest first. */
  final Link resources = new Link();

  /** The agenda whose frames are being played: the scheduler's own, or that of a skip. */
  Agenda playing;

  /** The fiber that {@link #run} or {@link #poll} is running. */
  @Nullable Fiber running;

  /** How many calls into this scheduler are under way. */
  int calls;

  long lastTicket;

  /** Bounds the work between two looks at the timers, during {@code runBlocking}. */
  @Nullable TimeSlice slice;

  private final Dispatcher dispatcher;

  /** The thread of the last update. */
  private volatile @Nullable Thread owner;

  public RunLoop(LongSupplier nanoClock, Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
    agenda = new Agenda(new Clock(nanoClock), this);
    playing = agenda;
    root = new ScopeNode(this);
  }

  /** Returns the loop that is running the calling code. */
  public static @Nullable RunLoop current() {
    return (RunLoop) CURRENT.get()[0];
  }

  /** Returns the fiber that is running the calling code. */
  public @Nullable Fiber running() {
    return running != null ? running : playing.nextFrame.running();
  }

  public boolean isSkipping() {
    return playing != agenda;
  }

  boolean allowsThisThread() {
    Thread thread = owner;
    return thread == null || thread == Thread.currentThread();
  }

  public void checkThread() {
    if (!allowsThisThread()) {
      throw new IllegalStateException(
          "This scheduler belongs to the thread of its last update, "
              + owner
              + ". From another thread, use post, execute or Job.toFuture.");
    }
  }

  /** As {@link #enter}, for an update, which makes the scheduler this thread's. */
  public @Nullable RunLoop enterToUpdate() {
    if (calls > 0) {
      throw new IllegalStateException(
          "This scheduler is already running. It cannot be updated from one of its own routines or"
              + " tasks, or by two threads at once. In a routine, use Co.yield or Co.await.");
    }
    if (owner != Thread.currentThread()) {
      owner = Thread.currentThread();
    }
    return enter();
  }

  /** Begins a call that may run or wake fibers. Pass the result to {@link #leave}. */
  public @Nullable RunLoop enter() {
    RunLoop outer = makeCurrent(this);
    calls++;
    return outer;
  }

  /** Ends a call. The outermost one first runs whoever has been woken. */
  public void leave(@Nullable RunLoop outer) {
    try {
      if (calls == 1) {
        runWoken(agenda);
      }
    } finally {
      calls--;
      if (outer != this) {
        makeCurrent(outer);
      }
    }
  }

  private static @Nullable RunLoop makeCurrent(@Nullable RunLoop loop) {
    @Nullable Object[] cell = CURRENT.get();
    Object before = cell[0];
    if (before != loop) {
      cell[0] = loop;
    }
    return (RunLoop) before;
  }

  /** Ends a fiber's wait in a queue. Some loop must have been entered on this thread. */
  void wake(Fiber fiber, @Nullable Object outcome) {
    fiber.unlink();
    fiber.state = States.READY;
    fiber.waitingFor = null;
    fiber.outcome = outcome;
    if (Pausing.isFrozen(fiber)) {
      fiber.agenda().takeOut(fiber);
    } else if (calls > 0) {
      fiber.agenda().woken.addBefore(fiber);
    } else { // This scheduler is idle, so another one's call must run the fiber before it ends.
      Objects.requireNonNullElse(current(), this).agenda.woken.addBefore(fiber);
    }
  }

  /** Runs the fibers that have been woken and those that they wake, and any reports that wait. */
  void runWoken(Agenda from) {
    for (int count = 0; !from.woken.isAlone() || reporter.reportPostponed(); count++) {
      if (slice != null && from == agenda && slice.setsAside(from.woken, count)) {
        return;
      }
      if (from.woken.takeFirst() instanceof Fiber fiber) {
        if (fiber.loop() == this) {
          run(fiber);
        } else {
          fiber.loop().enterAndRun(fiber);
        }
      }
    }
  }

  void enterAndRun(Fiber fiber) {
    RunLoop outer = enter();
    try {
      run(fiber);
    } finally {
      leave(outer);
    }
  }

  /** Runs a fiber that waits nowhere, until its job has nothing left to do at once. */
  void run(Fiber fiber) {
    run(fiber, false, false);
  }

  /** As {@link #run(Fiber)}. If {@code stepped}, the first step was made, with that result. */
  void run(Fiber first, boolean stepped, boolean suspended) {
    BaseJob job = first.job();
    Fiber outer = running;
    job.executing = true;
    running = first;
    try {
      Fiber fiber = stepped ? afterStep(first, suspended) : first;
      while (fiber != null) {
        if (running != fiber) {
          running = fiber;
        }
        Stopping.deliver(fiber);
        fiber = afterStep(fiber, Routines.step(fiber));
      }
    } finally {
      running = outer;
      job.executing = false;
    }
    if (job.top == null) {
      Jobs.end(job);
    }
  }

  /** Acts on a step, and returns the fiber to step next. */
  private @Nullable Fiber afterStep(Fiber fiber, boolean suspended) {
    return suspended ? afterSuspension(fiber) : afterFinish(fiber);
  }

  private @Nullable Fiber afterSuspension(Fiber fiber) {
    if (fiber.state == States.CALLING && fiber.waitingFor instanceof Part child) {
      fiber.waitingFor = null;
      if (Pausing.isFrozen(child) && !Stopping.isRequested(child)) {
        Pausing.holdBack(child);
        return fiber;
      }
      return child;
    }
    if (fiber.state == States.RESTING && !Stopping.isRequested(fiber)) {
      Routines.rest(fiber);
      return fiber;
    }
    if (fiber.state >= States.YIELDED && !Stopping.isRequested(fiber)) {
      dispatch(fiber);
    }
    if (Stopping.isRequested(fiber)) {
      Stopping.refuseSuspension(fiber);
      return fiber;
    }
    if (fiber.state == States.READY && !Pausing.isFrozen(fiber)) {
      return fiber;
    }
    fiber.agenda().add(fiber);
    return fiber instanceof Part child && child.parent.state == States.CALLING
        ? child.parent
        : null;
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
    Routines.pop(fiber);
    Stopping.afterFinish(fiber);
    if (fiber.top != null) {
      return fiber;
    }
    if (fiber instanceof Part child) {
      ((Fork) child.parent.top()).partEnded(child.index, child.outcome);
      Requests.cancel(child.parent);
      return child.parent;
    }
    return null;
  }

  /**
   * Polls a fiber where it waits, and returns whether that has changed nothing. The condition
   * counts as the job's own code, which may stop or pause it.
   */
  boolean poll(Fiber fiber) {
    BaseJob job = fiber.job();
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
    }
    return fiber.state == States.POLLED && isUndisturbed(job);
  }

  /** Acts on a {@link #poll} that has changed something. */
  void afterPoll(Fiber fiber) {
    if (fiber.state == States.READY) {
      fiber.unlink();
      fiber.waitingFor = null;
    }
    if (Stopping.isRequested(fiber)) {
      Stopping.afterPoll(fiber);
    } else if (Pausing.isFrozen(fiber)) {
      fiber.agenda().takeOut(fiber);
    } else if (fiber.state == States.READY) {
      run(fiber);
    }
  }

  /** Tells whether a job's code has left it neither stopped nor paused, and nobody woken. */
  boolean isUndisturbed(BaseJob job) {
    return job.stopping == Stopping.NO && job.status == BaseJob.LIVE && playing.woken.isAlone();
  }
}
