package dev.coyield;

import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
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
  private final FrameRunner frames = new FrameRunner(driver);
  private final Timeline timeline = driver.timeline;

  /** Creates a scheduler whose real time is {@link System#nanoTime}. */
  public Scheduler() {
    this(System::nanoTime);
  }

  /** Creates a scheduler that reads real time, in nanoseconds from any origin, from this clock. */
  @SuppressWarnings("this-escape") // The driver only hands it out to running routines.
  public Scheduler(LongSupplier nanoClock) {
    super(new Driver(Objects.requireNonNull(nanoClock, "nanoClock")));
    driver.scheduler = this;
  }

  /**
   * Returns the scheduler that is running the calling code.
   *
   * @throws IllegalStateException if there is none
   */
  public static Scheduler current() {
    Driver driver = Driver.current();
    if (driver == null || driver.scheduler == null) {
      throw new IllegalStateException(
          "No scheduler is running this code. Call Scheduler.current() from a routine or a task.");
    }
    return driver.scheduler;
  }

  /**
   * Runs one frame: the fixed steps that are due, and then each other {@link Phase}.
   *
   * @param deltaSeconds the unscaled time since the last frame, which is not capped
   * @throws IllegalArgumentException if it is negative, infinite or NaN
   */
  public final void update(double deltaSeconds) {
    checkNotNegative("delta", deltaSeconds);
    Driver outer = driver.enterToUpdate();
    try {
      timeline.pass(deltaSeconds);
      frames.runWholeFrame();
    } finally {
      driver.leave(outer);
    }
  }

  /**
   * Runs one frame whose delta is the clock's time since the last such call, up to the {@linkplain
   * #setMaxDelta cap}. The first call measures zero.
   */
  public final void update() {
    Driver outer = driver.enterToUpdate();
    try {
      timeline.pass(timeline.measure(0));
      frames.runWholeFrame();
    } finally {
      driver.leave(outer);
    }
  }

  /**
   * Begins a frame and runs nothing, for an engine that then calls {@link #run} for each phase.
   *
   * @throws IllegalArgumentException if the delta is negative, infinite or NaN
   */
  public final void beginFrame(double deltaSeconds) {
    checkNotNegative("delta", deltaSeconds);
    Driver outer = driver.enterToUpdate();
    try {
      timeline.pass(deltaSeconds);
      frames.begin();
    } finally {
      driver.leave(outer);
    }
  }

  /** Runs one pass of a phase. For {@link Phase#FIXED_UPDATE} that is one step, due or not. */
  public final void run(Phase phase) {
    Objects.requireNonNull(phase, "phase");
    Driver outer = driver.enterToUpdate();
    try {
      frames.run(phase);
    } finally {
      driver.leave(outer);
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
   *     stops it, and the thread's flag is kept.
   * @throws IllegalArgumentException unless the tick is positive
   */
  public final <T extends @Nullable Object> T runBlocking(Routine<T> routine, double tickSeconds) {
    checkPositive("tick", tickSeconds);
    Driver outer = driver.enterToUpdate();
    try {
      return new BlockingLoop(driver, frames, tickSeconds).run(newJob(null, routine));
    } finally {
      driver.leave(outer);
    }
  }

  /**
   * From any thread, runs a task in the next update. What it throws goes to {@link #onError}.
   *
   * @throws java.util.concurrent.RejectedExecutionException if 4,000,000 posts and tasks are
   *     pending
   */
  @Override
  public final void execute(Runnable task) {
    driver.inbox.execute(Objects.requireNonNull(task, "task"));
  }

  /**
   * Sets who is told, once, of each failure that nobody was waiting for. The job is null for a
   * task. The default logs it to the {@link System.Logger} named {@code dev.coyield}, where a
   * failure of the handler itself goes too.
   */
  public final void onError(BiConsumer<Job<?>, Throwable> handler) {
    driver.checkThread();
    driver.errorHandler = Objects.requireNonNull(handler, "handler");
  }

  /**
   * Sets how fast game time runs from the next frame on. The default is 1. At 0, timers stand still
   * while frames go on.
   *
   * @throws IllegalArgumentException if it is negative, infinite or NaN
   */
  public final void setTimeScale(double scale) {
    checkNotNegative("time scale", scale);
    ownTimeline().scale = scale;
  }

  /**
   * Sets the length of a fixed step, in scaled seconds. The default is 0.02.
   *
   * @throws IllegalArgumentException unless it is positive and finite
   */
  public final void setFixedStep(double seconds) {
    checkPositive("fixed step", seconds);
    checkNotNegative("fixed step", seconds);
    ownTimeline().fixedStep = seconds;
  }

  /**
   * Sets the cap on a measured delta and on the fixed steps of one frame. The default is 1/3 s.
   *
   * @throws IllegalArgumentException unless it is positive
   */
  public final void setMaxDelta(double seconds) {
    checkPositive("maximum delta", seconds);
    ownTimeline().maxDelta = seconds;
  }

  /** Returns the number of frames begun, which is 1 during the first update. */
  public final long frame() {
    return ownTimeline().frame;
  }

  /** Returns the game time, in scaled seconds. */
  public final double time() {
    return Timeline.seconds(ownTimeline().game);
  }

  /** Returns how fast game time runs. */
  public final double timeScale() {
    return ownTimeline().scale;
  }

  /** Returns this frame's scaled delta in seconds, or the fixed step during a fixed step. */
  public final double deltaTime() {
    return ownTimeline().inFixedStep ? timeline.fixedStep : timeline.delta;
  }

  /** Returns this frame's delta in seconds, before scaling. */
  public final double unscaledDeltaTime() {
    return ownTimeline().unscaledDelta;
  }

  /**
   * Describes each live job: its chain of routines with their source lines, and what it waits for.
   * The text is for people, and its form may change.
   */
  public final String dump() {
    return Dump.of(jobs(), driver);
  }

  private Timeline ownTimeline() {
    driver.checkThread();
    return timeline;
  }

  private static void checkNotNegative(String what, double value) {
    if (value < 0 || !Double.isFinite(value)) {
      throw new IllegalArgumentException(
          "The " + what + " must be finite and not negative, but it is " + value + ".");
    }
  }

  private static void checkPositive(String what, double value) {
    if (!(value > 0)) {
      throw new IllegalArgumentException(
          "The " + what + " must be positive, but it is " + value + ".");
    }
  }
}
