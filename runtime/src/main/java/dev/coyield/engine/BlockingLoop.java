package dev.coyield.engine;

import java.util.concurrent.locks.LockSupport;

/** A real-time loop: frames on a grid of ticks, and sleep in between. */
public final class BlockingLoop {
  private final RunLoop loop;
  private final Agenda agenda;
  private final Clock clock;
  private final FrameRunner frames;
  private final long tick;
  private final TimeSlice slice;
  private final Thread thread = Thread.currentThread();
  private final Runnable alarm = this::wakeUp;
  private long nextTick;

  public BlockingLoop(RunLoop loop, FrameRunner frames, double tickSeconds) {
    this.loop = loop;
    this.agenda = loop.agenda;
    this.clock = agenda.clock;
    this.frames = frames;
    this.tick = Math.max(1, Math.round(tickSeconds * Clock.NANOS_PER_SECOND));
    this.slice = new TimeSlice(clock, tick);
  }

  /**
   * Launches the job and runs the scheduler until it ends. Returns false if an interrupt stopped
   * it. The run loop must have been entered.
   */
  public boolean run(BaseJob job) {
    clock.measure(0);
    nextTick = Clock.plus(clock.real(), tick);
    loop.slice = slice;
    try {
      slice.begin();
      Jobs.launch(job);
      loop.runWoken(agenda);
      while (!Jobs.hasEnded(job)) {
        if (thread.isInterrupted()) {
          Stopping.stop(job);
          loop.runWoken(agenda);
          return false;
        }
        clock.pass(clock.measure(0));
        long slept = sleep();
        if (slept > 0) {
          clock.pass(clock.measure(slept));
        }
        serve();
      }
      return true;
    } finally {
      loop.slice = null;
      while (slice.backlog.takeFirst() instanceof Fiber fiber) { // It runs in the next update.
        fiber.agenda().takeOut(fiber);
        fiber.agenda().putBack(fiber);
      }
    }
  }

  /** Sleeps until the first tick that may have work, or an arrival, and returns for how long. */
  private long sleep() {
    long now = clock.real();
    long wake = needsFrame() ? nextTick : tickFrom(agenda.earliestTimer(now));
    if (wake <= now || !slice.backlog.isAlone() || !loop.inbox.setAlarm(alarm)) {
      return 0;
    }
    LockSupport.parkNanos(this, wake - now);
    loop.inbox.setAlarm(null);
    return clock.real() - now;
  }

  /** Runs a frame if one is due, or else a slice of the arrivals, and then one of the backlog. */
  private void serve() {
    long now = clock.real();
    boolean isTick = now >= nextTick;
    if (isTick) {
      nextTick = tickFrom(now + 1);
      agenda.expireTimers();
    }
    slice.begin();
    if (isTick && needsFrame()) {
      frames.runWholeFrame();
    } else if (loop.inbox.size() > 0) {
      if (!needsFrame()) {
        // A routine that arrives now and adds up deltas must not be given the sleep before it.
        clock.forgetPassedTime();
      }
      loop.inbox.admit();
      frames.serveInbox();
    }
    if (!slice.backlog.isAlone()) {
      slice.begin();
      agenda.woken.takeAll(slice.backlog);
      loop.runWoken(agenda);
    }
  }

  private void wakeUp() {
    LockSupport.unpark(thread);
  }

  private boolean needsFrame() {
    return agenda.needsFrame() || loop.reporter.needsFrame();
  }

  /** The first tick to come that is not before the given time. */
  private long tickFrom(long time) {
    if (time <= nextTick) {
      return nextTick;
    }
    return Clock.plus(time, Math.floorMod(nextTick - time, tick));
  }
}
