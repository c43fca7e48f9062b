package dev.coyield;

import dev.coyield.engine.BlockingLoop;
import dev.coyield.engine.Carrying;
import dev.coyield.engine.Clock;
import dev.coyield.engine.EventLoopHost;
import dev.coyield.engine.FrameRunner;
import dev.coyield.engine.RunLoop;
import dev.coyield.engine.Simulation;
import dev.coyield.engine.StackRoom;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.RuntimeCode;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Steps routines, frame by frame, on the thread that updates it. It is the root {@link Scope}.
 *
 * <pre>{@code
 * Scheduler scheduler = new Scheduler();
 * Job<Void> job = scheduler.start(guard.patrol(route));
 * while (!job.isDone()) scheduler.update(1 / 60.0);
 * }</pre>
 *
 * <p>It belongs to the thread of its last update. Other threads may {@link #post} and {@link
 * #execute}, or take it over by updating it; any other call gets {@link IllegalStateException}. So
 * does an update from one of its own routines or tasks.
 */
public non-sealed class Scheduler extends Scope implements Executor {
  static {
    RuntimeCode.showOnly(
        Scheduler.class, Scope.class, Job.class, Signal.class, Channel.class, Permits.Permit.class);
    RuntimeCode.hide(Yields.class);
  }

  /** Runs a scheduler on an event loop until it is closed. See {@link Scheduler#runOn}. */
  public static final class Host implements AutoCloseable {
    private final EventLoopHost host;

    private Host(EventLoopHost host) {
      this.host = host;
    }

    /**
     * Leaves the jobs as they are, and no task scheduled. The scheduler can then be updated or
     * hosted again. Any thread may call this, also more than once.
     */
    @Override
    public void close() {
      host.close();
    }
  }

  private final RunLoop loop;
  private final FrameRunner frames;
  private final Clock clock;

  /** Creates a scheduler whose real time is {@link System#nanoTime}. */
  public Scheduler() {
    this(System::nanoTime);
  }

  /** Creates a scheduler that reads real time, in nanoseconds from any origin, from this clock. */
  public Scheduler(LongSupplier nanoClock) {
    this(new RunLoop(Objects.requireNonNull(nanoClock, "nanoClock"), Yields::dispatch));
  }

  private Scheduler(RunLoop loop) {
    super(loop.root);
    this.loop = loop;
    this.frames = new FrameRunner(loop, loop.agenda);
    this.clock = loop.agenda.clock;
    loop.reporter.handler = ErrorLog::log;
  }

  /**
   * Returns the scheduler that is running the calling code.
   *
   * @throws IllegalStateException if there is none
   */
  public static Scheduler current() {
    RunLoop loop = RunLoop.current();
    if (loop == null || !(loop.root.handle instanceof Scheduler scheduler)) {
      throw new IllegalStateException(
          "No scheduler is running this code. Call Scheduler.current() from a routine or a task.");
    }
    return scheduler;
  }

  /**
   * Runs one frame: the fixed steps that are due, and then each other {@link Phase}.
   *
   * @param deltaSeconds the unscaled time since the last frame, which is not capped
   * @throws IllegalArgumentException if it is negative, infinite or NaN
   */
  public final void update(double deltaSeconds) {
    checkNotNegative("delta", deltaSeconds);
    RunLoop outer = loop.enterToUpdate();
    try {
      clock.pass(deltaSeconds);
      frames.runWholeFrame();
    } finally {
      loop.leave(outer);
    }
  }

  /**
   * Runs one frame whose delta is the clock's time since the last such call, up to the {@linkplain
   * #setMaxDelta cap}. The first call measures zero.
   */
  public final void update() {
    RunLoop outer = loop.enterToUpdate();
    try {
      clock.pass(clock.measure(0));
      frames.runWholeFrame();
    } finally {
      loop.leave(outer);
    }
  }

  /**
   * Begins a frame and runs nothing, for an engine that then calls {@link #run} for each phase.
   *
   * @throws IllegalArgumentException if the delta is negative, infinite or NaN
   */
  public final void beginFrame(double deltaSeconds) {
    checkNotNegative("delta", deltaSeconds);
    RunLoop outer = loop.enterToUpdate();
    try {
      clock.pass(deltaSeconds);
      frames.begin();
    } finally {
      loop.leave(outer);
    }
  }

  /** Runs one pass of a phase. For {@link Phase#FIXED_UPDATE} that is one step, due or not. */
  public final void run(Phase phase) {
    Objects.requireNonNull(phase, "phase");
    RunLoop outer = loop.enterToUpdate();
    try {
      frames.run(phase.pass);
    } finally {
      loop.leave(outer);
    }
  }

  /** As {@link #runBlocking(Routine, double)}, with a tick of 1/60 s. */
  public final <T extends @Nullable Object> T runBlocking(Routine<T> routine) {
    return runBlocking(routine, 1 / 60.0);
  }

  /**
   * Runs this scheduler in real time until the routine ends, and returns its result or throws its
   * failure, unwrapped. Other jobs run meanwhile, and are then left as they are.
   *
   * <p>Frames come every tick, but the thread sleeps through those in which nothing is due, and
   * they are not counted. Posts, tasks and futures are served at once, between ticks.
   *
   * @throws java.util.concurrent.CancellationException if the routine is stopped. An interrupt
   *     stops it and waits for its clean-up, and a second one kills it. The thread's flag is kept.
   * @throws IllegalArgumentException unless the tick is positive
   */
  public final <T extends @Nullable Object> T runBlocking(Routine<T> routine, double tickSeconds) {
    checkPositive("tick", tickSeconds);
    RunLoop outer = loop.enterToUpdate();
    Job<T> job;
    boolean interrupted;
    try {
      job = newJob(null, routine);
      // With a future, the job counts as waited for, and its failure does not go to onError.
      CompletableFuture<T> unused = job.toFuture();
      interrupted = BlockingLoop.run(frames, job, tickSeconds);
    } finally {
      loop.leave(outer);
    }
    Throwable failure = job.failure();
    if (failure != null) {
      throw Machines.rethrow(failure);
    }
    if (job.state() != Job.State.COMPLETED) {
      throw new CancellationException(
          (interrupted ? "The thread was interrupted, so " : "") + job + " was stopped.");
    }
    return job.result();
  }

  /** As {@link #runOn(ScheduledExecutorService, double)}, with a tick of 1/60 s. */
  public final Host runOn(ScheduledExecutorService eventLoop) {
    return runOn(eventLoop, 1 / 60.0);
  }

  /**
   * Does what {@link #runBlocking} does, as tasks of a single-threaded executor such as a Netty
   * {@code EventLoop}, and returns at once. It runs no task while nothing is due. The scheduler
   * belongs to that loop's thread from its first task, and the loop's other tasks may call it
   * directly.
   *
   * @throws IllegalStateException if something else is running its frames
   * @throws IllegalArgumentException unless the tick is positive
   */
  public final Host runOn(ScheduledExecutorService eventLoop, double tickSeconds) {
    checkPositive("tick", tickSeconds);
    Objects.requireNonNull(eventLoop, "eventLoop");
    return new Host(EventLoopHost.open(loop, frames, eventLoop, tickSeconds));
  }

  /**
   * Plays so much of {@link #time} from event to event, with a frame at each timer's exact deadline
   * and one at the end. While a job waits for a frame, a phase or a condition, frames also come
   * every 1/60 s. It never sleeps. With an infinite time it returns when nothing more can come by
   * itself.
   *
   * @throws IllegalArgumentException if the time is negative or NaN
   * @throws IllegalStateException if the time scale is 0. If that becomes 0, it returns.
   */
  public final void simulate(double seconds) {
    if (!(seconds >= 0)) {
      throw new IllegalArgumentException(
          "The time to simulate must not be negative, but it is " + seconds + ".");
    }
    RunLoop outer = loop.enterToUpdate();
    try {
      if (clock.scale == 0) {
        throw new IllegalStateException(
            "Time stands still at time scale 0. Set another scale first.");
      }
      Simulation.play(loop, frames, seconds);
    } finally {
      loop.leave(outer);
    }
  }

  /** As {@link #carry(Supplier, Consumer)}, for a thread-local variable. */
  public final <T extends @Nullable Object> void carry(ThreadLocal<T> variable) {
    carry(variable::get, variable::set);
  }

  /**
   * Gives each job its own value of something that is bound to the thread, as in {@code
   * carry(MDC::getCopyOfContextMap, MDC::setContextMap)}. A job begins with the value of the code
   * that started or posted it, and a part with its parent's. What it sets lasts, and nobody else
   * sees it.
   *
   * @throws IllegalStateException if this scheduler has had a job
   */
  public final <T extends @Nullable Object> void carry(Supplier<T> get, Consumer<T> set) {
    loop.checkThread();
    Carrying.add(loop, Objects.requireNonNull(get, "get"), Objects.requireNonNull(set, "set"));
  }

  /**
   * Closes every scope and {@linkplain Job#kill kills} every job, since no update follows. It then
   * runs the tasks that it has accepted, and refuses any more. To let clean-up wait, first close
   * the scope that the jobs are in, and wait for its {@link #join}.
   */
  @Override
  public void close() {
    StackRoom.check(node().loop);
    frames.close();
  }

  /**
   * From any thread, runs a task in the next update. What it throws goes to {@link #onError}.
   *
   * @throws java.util.concurrent.RejectedExecutionException if 4,000,000 posts and tasks are
   *     pending, or the scheduler is closed
   */
  @Override
  public final void execute(Runnable task) {
    loop.inbox.execute(Objects.requireNonNull(task, "task"));
  }

  /**
   * Sets who is told, once, of each failure that nobody was waiting for. The job is null for a
   * task. The default logs it to the {@link System.Logger} named {@code dev.coyield}, or to {@link
   * System#err} on a platform without one. A failure of the handler itself goes there too.
   */
  public final void onError(BiConsumer<Job<?>, Throwable> handler) {
    loop.checkThread();
    loop.reporter.handler = ErrorLog.guarding(Objects.requireNonNull(handler, "handler"));
  }

  /**
   * Sets how fast game time runs from the next frame on. The default is 1. At 0, timers stand still
   * while frames go on.
   *
   * @throws IllegalArgumentException if it is negative, infinite or NaN
   */
  @Override
  public final void setTimeScale(double scale) {
    checkNotNegative("time scale", scale);
    ownClock().scale = scale;
    loop.replan();
  }

  /**
   * Sets the length of a fixed step, in scaled seconds. The default is 0.02.
   *
   * @throws IllegalArgumentException unless it is positive and finite
   */
  public final void setFixedStep(double seconds) {
    checkPositive("fixed step", seconds);
    checkNotNegative("fixed step", seconds);
    ownClock().fixedStep = seconds;
  }

  /**
   * Sets the cap on a measured delta and on the fixed steps of one frame. The default is 1/3 s.
   *
   * @throws IllegalArgumentException unless it is positive
   */
  public final void setMaxDelta(double seconds) {
    checkPositive("maximum delta", seconds);
    ownClock().maxDelta = seconds;
  }

  /** Returns the number of frames begun, which is 1 during the first update. */
  public final long frame() {
    return ownClock().frame;
  }

  /** Returns how fast game time runs. */
  @Override
  public final double timeScale() {
    return ownClock().scale;
  }

  /** Returns this frame's delta in seconds, before scaling. */
  public final double unscaledDeltaTime() {
    loop.checkThread();
    return loop.root.agenda.clock.unscaledDelta;
  }

  private Clock ownClock() {
    loop.checkThread();
    return clock;
  }

  private static void checkPositive(String what, double value) {
    if (!(value > 0)) {
      throw new IllegalArgumentException(
          "The " + what + " must be positive, but it is " + value + ".");
    }
  }
}
