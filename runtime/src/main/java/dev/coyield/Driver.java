package dev.coyield;

import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the fibers of one scheduler. Entering and leaving routines and parts is a loop here, and
 * woken fibers wait in a queue until the outermost call ends, so nothing recurses.
 */
final class Driver {
  private static final int STARTS_PER_RENEWAL = 256;

  final Timeline timeline;
  final Agenda agenda;
  final Inbox inbox = new Inbox();

  @Nullable Scheduler scheduler;
  BiConsumer<Job<?>, Throwable> errorHandler = Driver::log;

  private final Node woken = new Node();
  private final ThreadCell current = new ThreadCell();
  private Cursor cursor = new Cursor();
  private int startsSinceRenewal;

  /** How many calls into this scheduler are under way. */
  private int depth;

  /** The thread of the last update. */
  private volatile @Nullable Thread owner;

  /**
   * Holds the running fiber, apart from the driver so that it can be {@linkplain #renew renewed}.
   */
  private static final class Cursor {
    @Nullable Fiber running;
  }

  Driver(LongSupplier nanoClock) {
    timeline = new Timeline(nanoClock);
    agenda = new Agenda(timeline);
  }

  /** The driver that is running the calling code. */
  static @Nullable Driver current() {
    return ThreadCell.current();
  }

  /** The fiber that is running the calling code. */
  @Nullable Fiber running() {
    return cursor.running != null ? cursor.running : agenda.nextFrame.running();
  }

  boolean allowsThisThread() {
    Thread thread = owner;
    return thread == null || thread == Thread.currentThread();
  }

  void checkThread() {
    if (!allowsThisThread()) {
      throw new IllegalStateException(
          "This scheduler belongs to the thread of its last update, "
              + owner
              + ". From another thread, use post, execute or Job.toFuture.");
    }
  }

  /** As {@link #enter}, for an update, which makes the scheduler this thread's. */
  @Nullable Driver enterToUpdate() {
    if (depth > 0) {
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
  @Nullable Driver enter() {
    if (depth++ == 0 && startsSinceRenewal >= STARTS_PER_RENEWAL) {
      renew();
    }
    return current.swap(this);
  }

  /**
   * Replaces the two objects into which each new job is stored on its way. Up to JDK 25, the
   * default collector makes a store into an old object wait for a memory fence, and those fences
   * were a third of a short job's time. Only starting jobs leads here, so steady frames make no
   * garbage.
   */
  private void renew() {
    startsSinceRenewal = 0;
    cursor = new Cursor();
    agenda.nextFrame.renewHead();
  }

  /** Runs a job for the first time. */
  void start(Job<?> job) {
    startsSinceRenewal++;
    run(job);
  }

  /** Ends a call. The outermost one first runs whoever has been woken. */
  void leave(@Nullable Driver outer) {
    try {
      if (depth == 1) {
        runWoken();
      }
    } finally {
      depth--;
      current.swap(outer);
    }
  }

  /** Ends a fiber's wait for an event. Some driver must have been entered on this thread. */
  void wake(Fiber fiber, @Nullable Object value) {
    fiber.unlink();
    fiber.value = value;
    fiber.waiting = Fiber.READY;
    if (fiber.job().isFrozen()) {
      agenda.freeze(fiber);
      return;
    }
    // If this scheduler is idle, it is another one's call that must run the fiber before it ends.
    Driver host = depth > 0 ? this : Objects.requireNonNullElse(current(), this);
    host.woken.addBefore(fiber);
    host.agenda.nextFrame.interrupt();
  }

  boolean hasWoken() {
    return !woken.isAlone();
  }

  void runWoken() {
    for (Node node = woken.takeFirst(); node != null; node = woken.takeFirst()) {
      Fiber fiber = (Fiber) node;
      if (fiber.driver() == this) {
        run(fiber);
      } else {
        fiber.driver().enterAndRun(fiber);
      }
    }
  }

  void enterAndRun(Fiber fiber) {
    Driver outer = enter();
    try {
      run(fiber);
    } finally {
      leave(outer);
    }
  }

  /** Runs a fiber that waits nowhere, until its job has nothing left to do at once. */
  void run(Fiber fiber) {
    drive(fiber, false, false);
  }

  /** As {@link #run}, for a fiber whose first step has been made. */
  void runAfterStep(Fiber fiber, boolean suspended) {
    drive(fiber, true, suspended);
  }

  private void drive(Fiber first, boolean stepped, boolean suspended) {
    Job<?> job = first.job();
    Fiber outer = cursor.running;
    job.executing = true;
    cursor.running = first;
    try {
      Fiber fiber = stepped ? afterStep(first, suspended) : first;
      while (fiber != null) {
        if (cursor.running != fiber) {
          cursor.running = fiber;
        }
        if (fiber.isStopping()) {
          fiber.deliverStop();
        }
        fiber = afterStep(fiber, fiber.step());
      }
    } finally {
      cursor.running = outer;
      job.executing = false;
    }
    if (job.top == null) {
      job.end();
    }
  }

  /** Acts on a step, and returns the fiber to step next. */
  private @Nullable Fiber afterStep(Fiber fiber, boolean suspended) {
    return suspended ? afterSuspension(fiber) : afterFinish(fiber);
  }

  private @Nullable Fiber afterSuspension(Fiber fiber) {
    Job<?> job = fiber.job();
    if (fiber.waiting == Fiber.CALLING && fiber.value instanceof Part part) {
      fiber.value = null;
      if (job.isFrozen() && !part.isStopping()) {
        hold(part);
        return fiber;
      }
      return part;
    }
    if (fiber.waiting == Fiber.YIELDED && !fiber.isStopping()) {
      fiber.dispatch();
    }
    if (fiber.isStopping()) {
      fiber.refuseSuspension();
      return fiber;
    }
    if (fiber.waiting == Fiber.READY && !job.isFrozen()) {
      return fiber;
    }
    agenda.add(fiber);
    return fiber instanceof Part part && part.parent.waiting == Fiber.CALLING ? part.parent : null;
  }

  private @Nullable Fiber afterFinish(Fiber fiber) {
    fiber.leave();
    if (fiber.isStopping()) {
      Throwable failure = Abrupt.failureOf(fiber.value);
      fiber.value = null;
      if (failure != null) {
        fiber.job().cleanUpFailed(failure);
      }
    }
    if (fiber.top != null) {
      return fiber;
    }
    return fiber instanceof Part part ? part.end(part.value) : null;
  }

  /** Keeps a fiber of a paused job, which could run now, for the update after the pause. */
  void hold(Fiber fiber) {
    fiber.waiting = Fiber.READY;
    agenda.add(fiber);
  }

  /**
   * Polls a fiber where it waits, and returns whether it is to stay there. The condition counts as
   * the job's own code, which may stop or pause it. If it does not stay, call {@link #endPoll}.
   */
  boolean staysAfterPoll(Fiber fiber) {
    Job<?> job = fiber.job();
    Poll poll = Agenda.pollOf(fiber);
    fiber.waiting = Fiber.RUNNING;
    job.executing = true;
    cursor.running = fiber;
    try {
      fiber.waiting = fiber.keepWaiting(poll) ? Fiber.POLLED : Fiber.READY;
    } finally {
      cursor.running = null;
      job.executing = false;
    }
    return fiber.waiting == Fiber.POLLED && !job.isMarked() && !job.isFrozen() && !hasWoken();
  }

  void endPoll(Fiber fiber) {
    Job<?> job = fiber.job();
    if (job.isMarked()) {
      Throwable failure = Abrupt.failureOf(fiber.value);
      if (failure != null) {
        job.cleanUpFailed(failure);
      }
      fiber.leaveWait();
      run(fiber);
    } else if (job.isFrozen()) {
      agenda.freeze(fiber);
    } else if (fiber.waiting == Fiber.READY) {
      fiber.unlink();
      run(fiber);
    }
  }

  /** Tells the error handler of a failure that nobody was waiting for. */
  @SuppressWarnings("NullAway") // The handler is documented to get a null job for a task.
  void report(@Nullable Job<?> job, Throwable failure) {
    Fiber caller = running();
    if (caller != null && caller.top != null) {
      caller.explain(failure); // It started or stopped the job, so it is in the trace too.
    }
    try {
      errorHandler.accept(job, failure);
    } catch (Throwable broken) {
      log(job, failure);
      if (broken != failure) {
        logger().log(Level.ERROR, "The onError handler failed too", broken);
      }
    }
  }

  private static void log(@Nullable Job<?> job, Throwable failure) {
    logger().log(Level.ERROR, (job == null ? "A task" : job.toString()) + " failed", failure);
  }

  private static System.Logger logger() {
    return System.getLogger("dev.coyield");
  }
}
