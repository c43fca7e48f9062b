package dev.coyield.engine;

import java.util.concurrent.locks.LockSupport;

/** Runs a scheduler in real time on the calling thread, which sleeps while nothing is due. */
public final class BlockingLoop {
  /** However long a tick is, a slice is no longer than this, so that no game time is capped. */
  private static final long MAX_SLICE_NANOS = 16_000_000;

  private BlockingLoop() {}

  /**
   * Launches the job and runs the scheduler until it ends. The first interrupt stops it, and
   * another kills it. Returns whether there was one. The run loop must have been entered.
   */
  public static boolean run(FrameRunner frames, BaseJob job, double tickSeconds) {
    RunLoop loop = job.loop();
    Thread thread = Thread.currentThread();
    Runnable alarm = () -> LockSupport.unpark(thread);
    Pacer pacer = new Pacer(loop, frames, tickSeconds, MAX_SLICE_NANOS);
    boolean interrupted = false;
    pacer.begin();
    try {
      Jobs.launch(job);
      loop.runWoken(loop.agenda);
      while (!Jobs.hasEnded(job)) {
        pacer.catchUp(0);
        if (!Thread.interrupted()) {
          sleep(loop, pacer, alarm);
          pacer.serve();
          continue;
        }
        pacer.beginArrival();
        if (interrupted) {
          Stopping.kill(job);
        } else {
          interrupted = true;
          Stopping.stop(job);
        }
        loop.runWoken(loop.agenda);
      }
      return interrupted;
    } finally {
      pacer.end();
      if (interrupted) {
        thread.interrupt();
      }
    }
  }

  private static void sleep(RunLoop loop, Pacer pacer, Runnable alarm) {
    long wake = pacer.sleepUntil(alarm);
    if (wake > 0) {
      LockSupport.parkNanos(loop, wake - loop.agenda.clock.real());
      loop.inbox.setAlarm(null);
      pacer.catchUp(Clock.NEVER);
    }
  }
}
