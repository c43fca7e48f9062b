package dev.coyield;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The one way in for other threads: posted jobs, tasks and completed futures, as they arrive. */
final class Inbox {
  private static final int MAX_PENDING = 4_000_000;

  /** What {@link Scheduler#execute} was given. */
  static final class Task extends Node {
    final Runnable action;

    Task(Runnable action) {
      this.action = action;
    }
  }

  private final Node arriving = new Node();

  /** What had arrived when the frame began. Anything later waits for the next one. */
  private final Node admitted = new Node();

  /** Written under the lock, and read without it so that an idle frame takes none. */
  private volatile int pending;

  private @Nullable Thread sleeper;

  /** Queues a job. A routine that is refused stays unstarted, so it can be posted again. */
  synchronized <T extends @Nullable Object> Job<T> post(Scope scope, Routine<T> routine) {
    checkRoom();
    Job<T> job = new Job<>(scope, null, routine);
    job.waiting = Fiber.POSTED;
    add(job);
    return job;
  }

  synchronized void execute(Runnable action) {
    checkRoom();
    add(new Task(action));
  }

  /** Queues the outcome of a future. It is never refused, which would strand its waiter. */
  synchronized void addRelay(FutureRelay relay) {
    add(relay);
  }

  /** Queues a task of the runtime's own, which is never refused either. */
  synchronized void addTask(Runnable action) {
    add(new Task(action));
  }

  synchronized void remove(Node entry) {
    if (!entry.isAlone()) {
      entry.unlink();
      count(-1);
    }
  }

  boolean isEmpty() {
    return pending == 0;
  }

  int size() {
    return pending;
  }

  /** Makes everything that has arrived available to {@link #takeAdmitted}. */
  void admit() {
    if (!isEmpty()) {
      synchronized (this) {
        admitted.takeAll(arriving);
      }
    }
  }

  @Nullable Node takeAdmitted() {
    if (isEmpty()) {
      return null;
    }
    synchronized (this) {
      Node entry = admitted.takeFirst();
      if (entry != null) {
        count(-1);
      }
      return entry;
    }
  }

  /** Sleeps until something arrives, the thread is interrupted or the time is up, or less. */
  void sleep(long nanos) {
    synchronized (this) {
      if (!isEmpty()) {
        return;
      }
      sleeper = Thread.currentThread();
    }
    LockSupport.parkNanos(this, nanos);
    synchronized (this) {
      sleeper = null;
    }
  }

  private void checkRoom() {
    if (pending >= MAX_PENDING) {
      throw new RejectedExecutionException(
          "4,000,000 posts and tasks are waiting for this scheduler's next update. Update it more"
              + " often, or post less.");
    }
  }

  private void add(Node entry) {
    arriving.addBefore(entry);
    count(1);
    if (sleeper != null) {
      LockSupport.unpark(sleeper);
      sleeper = null;
    }
  }

  private synchronized void count(int change) {
    pending += change;
  }
}
