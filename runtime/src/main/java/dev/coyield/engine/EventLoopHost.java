package dev.coyield.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Runs a scheduler in real time as tasks of a single-threaded executor.
 *
 * <p>It is not final, since TeaVM links a call of a final class even where no instance can exist,
 * and has no executors.
 */
public class EventLoopHost {
  /** Slices are short, because the executor's own timers wait for each. */
  private static final long MAX_SLICE_NANOS = 2_000_000;

  /** A task that is scheduled for a real time of the scheduler's clock. */
  private record Look(long time, Future<?> task) {}

  private final RunLoop loop;
  private final Pacer pacer;
  private final ScheduledExecutorService executor;
  private final Runnable alarm = this::runSoon;

  /**
   * Earliest first. A later one is kept when an earlier one is added, since an executor may hold a
   * cancelled task until its time, and each short wait would then leave one behind.
   */
  private final Deque<Look> looks = new ArrayDeque<>();

  private volatile boolean closed;

  /** The real time up to which it has slept. */
  private long closedAt;

  /** Whether the call into the scheduler that is under way is a task of this host. */
  private boolean isServing;

  private EventLoopHost(RunLoop loop, Pacer pacer, ScheduledExecutorService executor) {
    this.loop = loop;
    this.pacer = pacer;
    this.executor = executor;
  }

  public static EventLoopHost open(
      RunLoop loop, FrameRunner frames, ScheduledExecutorService executor, double tickSeconds) {
    loop.checkNobodyRunsFrames();
    EventLoopHost host =
        new EventLoopHost(loop, new Pacer(loop, frames, tickSeconds, MAX_SLICE_NANOS), executor);
    loop.host = host;
    try {
      executor.execute(host::serve);
    } catch (RuntimeException refusal) {
      loop.host = null;
      throw refusal;
    }
    return host;
  }

  /** From any thread. It waits for a task that is under way, so that the caller can take over. */
  public synchronized void close() {
    if (!closed && loop.activeHost == this) {
      closedAt = loop.agenda.clock.peekReal();
    }
    closed = true;
    cancelLooks();
  }

  /** Makes way for another way to run frames, unless it is still open. */
  void leaveOrRefuse() {
    if (!closed && !executor.isShutdown()) {
      throw new IllegalStateException(
          "This scheduler runs on an event loop. Close the Host that runOn returned first.");
    }
    synchronized (this) {
      close();
      if (loop.activeHost == this && loop.calls == 0) {
        loop.inbox.setAlarm(null);
        loop.activeHost = null;
        loop.agenda.clock.passUntil(closedAt);
        pacer.end();
      }
      if (loop.activeHost != this) {
        loop.host = null;
      }
    }
  }

  /** Precedes a call from one of the executor's other tasks. */
  void catchUp() {
    if (closed) {
      leaveOrRefuse();
    } else if (!isServing) {
      pacer.catchUp(Clock.NEVER);
      pacer.beginArrival();
    }
  }

  /** Follows any call, and sees to it that a task runs when there is next something to do. */
  synchronized void plan() {
    if (closed) {
      return;
    }
    pacer.catchUp(0);
    long time = pacer.sleepUntil(alarm);
    if (time == Clock.NEVER) {
      cancelLooks();
    } else if (looks.isEmpty() || time < looks.element().time) {
      // Even with no delay it is scheduled, since Netty runs all plain tasks before any timer.
      long delay = Math.max(0, time - loop.agenda.clock.real());
      try {
        looks.push(
            new Look(time, executor.schedule(() -> look(time), delay, TimeUnit.NANOSECONDS)));
      } catch (RejectedExecutionException shutDown) {
        close();
      }
    }
  }

  private synchronized void look(long time) {
    looks.removeIf(look -> look.time == time);
    serve();
  }

  private synchronized void serve() {
    if (closed || executor.isShutdown()) {
      close();
      return;
    }
    loop.takeOver();
    loop.inbox.setAlarm(null);
    if (loop.activeHost != this) {
      loop.activeHost = this;
      pacer.begin();
    }
    pacer.catchUp(Clock.NEVER);
    isServing = true;
    RunLoop outer = loop.enter();
    try {
      pacer.serve();
    } finally {
      isServing = false;
      loop.leave(outer);
    }
  }

  /** It runs on any thread, under the inbox's lock, and so takes no other. */
  private void runSoon() {
    try {
      if (!closed) {
        executor.execute(this::serve);
      }
    } catch (RejectedExecutionException shutDown) {
      closed = true;
    }
  }

  private void cancelLooks() {
    looks.forEach(look -> look.task.cancel(false));
    looks.clear();
  }
}
