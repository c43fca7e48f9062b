package dev.coyield.engine;

import dev.coyield.spi.machine.RuntimeCode;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One scheduler: the calls into it, its thread, and the fibers that have been woken. Those wait in
 * a queue until the outermost call ends, so nothing recurses over a chain of waiters.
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
  public final Futures futures = new Futures(this);
  public final Agenda agenda;
  public final ScopeNode root;

  /** The open resources that its jobs have taken, oldest first. */
  final Link resources = new Link();

  /** The fiber that is applying an effect. What it takes meanwhile belongs to that effect. */
  @Nullable Fiber applying;

  /** The agenda whose frames are being played: the scheduler's own, or that of a skip. */
  Agenda playing;

  final Stepper stepper;

  @Nullable Carrying carrying;
  boolean hasHadJobs;

  /** How many calls into this scheduler are under way. */
  int calls;

  public long lastTicket;

  /** What snapshots remember of this scheduler. */
  public @Nullable Object snapshots;

  /** What a scheduler for tests runs after each frame. No job is executing then. */
  public @Nullable Runnable afterFrame;

  /** Bounds the work between two looks at the timers, in a real-time loop. */
  @Nullable TimeSlice slice;

  /** The host that runs its frames, from {@code runOn} until something else does. */
  volatile @Nullable EventLoopHost host;

  /** The same from its first task on, for the thread of that task. */
  @Nullable EventLoopHost activeHost;

  /** The thread of the last update. */
  private volatile @Nullable Thread owner;

  public RunLoop(LongSupplier nanoClock, Dispatcher dispatcher) {
    stepper = new Stepper(this, dispatcher);
    agenda = new Agenda(new Clock(nanoClock), this);
    agenda.clock.ticketTimes = new TicketTimes(this);
    playing = agenda;
    root = new ScopeNode(this);
  }

  /** Returns the loop that is running the calling code. */
  public static @Nullable RunLoop current() {
    return (RunLoop) CURRENT.get()[0];
  }

  /** Returns the fiber that is running the calling code. */
  public @Nullable Fiber running() {
    Fiber running = stepper.running;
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
    catchUp();
  }

  /** On an event loop, brings time up to date for a call from one of that loop's own tasks. */
  private void catchUp() {
    if (activeHost != null && calls == 0) {
      activeHost.catchUp();
    }
  }

  /** On an event loop, has the host look again at when the next thing is due. */
  public void replan() {
    if (activeHost != null && calls == 0) {
      activeHost.plan();
    }
  }

  /** As {@link #enter}, for an update, which makes the scheduler this thread's. */
  public @Nullable RunLoop enterToUpdate() {
    checkNobodyRunsFrames();
    takeOver();
    return enter();
  }

  void checkNobodyRunsFrames() {
    EventLoopHost last = host;
    if (last != null) {
      last.leaveOrRefuse();
    }
    if (calls > 0) {
      throw new IllegalStateException(
          "This scheduler is already running. It cannot be updated from one of its own routines or"
              + " tasks, or by two threads at once. In a routine, use Co.yield or Co.await.");
    }
  }

  void takeOver() {
    if (owner != Thread.currentThread()) {
      owner = Thread.currentThread();
    }
  }

  /** Begins a call that may run or wake fibers. Pass the result to {@link #leave}. */
  public @Nullable RunLoop enter() {
    catchUp();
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
    replan();
  }

  private static @Nullable RunLoop makeCurrent(@Nullable RunLoop loop) {
    Object[] cell = CURRENT.get();
    Object before = cell[0];
    if (before != loop) {
      cell[0] = loop;
    }
    return (RunLoop) before;
  }

  /** Queues a fiber that has its outcome and waits nowhere. Some loop must have been entered. */
  void wake(Fiber fiber) {
    fiber.state = States.READY;
    fiber.waitingFor = null;
    if (Pausing.isFrozen(fiber) && !Unwinding.isKilled(fiber)) {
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

  private void enterAndRun(Fiber fiber) {
    RunLoop outer = enter();
    try {
      run(fiber);
    } finally {
      leave(outer);
    }
  }

  /** Runs a fiber that waits nowhere, until its job has nothing left to do at once. */
  void run(Fiber fiber) {
    stepper.run(fiber, false, false);
  }
}
