package dev.coyield;

import dev.coyield.spi.Machines;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** {@link Scheduler#runBlocking}: frames on a grid of ticks, and sleep in between. */
final class BlockingLoop {
  private final Driver driver;
  private final Timeline timeline;
  private final FrameRunner frames;
  private final long tick;
  private long nextTick;

  BlockingLoop(Driver driver, FrameRunner frames, double tickSeconds) {
    this.driver = driver;
    this.timeline = driver.timeline;
    this.frames = frames;
    this.tick = Math.max(1, Math.round(tickSeconds * Timeline.NANOS_PER_SECOND));
  }

  /** Launches the job and runs the scheduler until it ends. The driver must have been entered. */
  <T extends @Nullable Object> T run(Job<T> job) {
    // With a future, the job counts as waited for, and its failure does not go to onError.
    CompletableFuture<T> outcome = job.toFuture();
    timeline.measure(0);
    nextTick = Timeline.plus(timeline.real(), tick);
    job.launch();
    driver.runWoken();
    while (!job.isDone()) {
      if (Thread.currentThread().isInterrupted()) {
        job.stop();
        throw new CancellationException("The thread was interrupted, so " + job + " was stopped.");
      }
      passTime(0);
      long slept = sleep();
      if (slept > 0) {
        passTime(slept);
      }
      serve();
    }
    Throwable failure = job.failure();
    if (failure != null) {
      throw Machines.rethrow(failure);
    }
    if (outcome.isCancelled()) {
      throw new CancellationException(job + " was stopped.");
    }
    return job.result();
  }

  private void passTime(long sleptNanos) {
    timeline.pass(timeline.measure(sleptNanos));
  }

  /** Sleeps until the first tick that may have work, or an arrival, and returns for how long. */
  private long sleep() {
    long now = timeline.real();
    long wake = driver.agenda.needsFrame() ? nextTick : tickFrom(driver.agenda.earliestTimer(now));
    if (wake <= now || !driver.inbox.isEmpty()) {
      return 0;
    }
    driver.inbox.sleep(wake - now);
    return timeline.real() - now;
  }

  private void serve() {
    long now = timeline.real();
    if (now >= nextTick) {
      nextTick = tickFrom(now + 1);
      driver.agenda.expireTimers();
      if (driver.agenda.needsFrame()) {
        frames.runWholeFrame();
        return;
      }
    }
    if (!driver.inbox.isEmpty()) {
      if (!driver.agenda.needsFrame()) {
        // A routine that arrives now and adds up deltas must not be given the sleep before it.
        timeline.forgetPassedTime();
      }
      driver.inbox.admit();
      frames.serveInbox();
    }
  }

  /** The first tick to come that is not before the given time. */
  private long tickFrom(long time) {
    if (time <= nextTick) {
      return nextTick;
    }
    return Timeline.plus(time, Math.floorMod(nextTick - time, tick));
  }
}
