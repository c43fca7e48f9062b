package dev.coyield;

import dev.coyield.spi.Machines;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A routine that has been started in a {@link Scope}.
 *
 * <p>Any number of routines may await it. They resume when it ends: with its result, its failure,
 * or {@link CancellationException} if it was stopped. A failure that nobody is waiting for goes to
 * {@link Scheduler#onError}.
 *
 * <p>Any thread may call {@link #state}, {@link #isDone} and {@link #toFuture}. The other methods
 * throw {@link IllegalStateException} on any thread but that of the scheduler's last update.
 *
 * @param <T> the type of the result
 */
public final class Job<T extends @Nullable Object> extends Fiber implements Awaitable<T> {
  /** Where a job is in its life. The last three states are final. */
  public enum State {
    /** It is running, waiting, or posted and about to run. */
    ACTIVE,
    /** It is paused, or a scope above it is. */
    PAUSED,
    /** Its routine has returned. */
    COMPLETED,
    /** Its routine has thrown. */
    FAILED,
    /** It was stopped, and has cleaned up. */
    STOPPED
  }

  private static final byte LIVE = 0;

  /** Its fibers are out of the agenda, because it or its scope is paused. */
  private static final byte FROZEN = 1;

  private static final byte COMPLETED = 2;
  private static final byte FAILED = 3;
  private static final byte STOPPED = 4;

  final Scope scope;

  /** Its place in the scope's {@link JobList}. */
  int scopeIndex = JobList.ABSENT;

  /** Whether one of its fibers is on the Java stack. */
  boolean executing;

  private volatile byte status;

  /** Its name, until it needs {@link JobExtras}, which then hold the name. */
  private volatile Object nameOrExtras;

  /** The game time at its start, moved on by each pause. While frozen, relative to now. */
  private long startedAt;

  Job(Scope scope, @Nullable String name, Routine<T> routine) {
    Objects.requireNonNull(routine, "routine");
    this.scope = scope;
    this.nameOrExtras = name != null ? name : Machines.nameOf(routine.shownMachine());
    enter(routine, 1);
  }

  /** Returns the name that it was started with, or else that of its routine's method. */
  public String name() {
    scope.driver.checkThread();
    return uncheckedName();
  }

  /** Returns its state. A job that is being stopped is not {@code STOPPED} until it has unwound. */
  public State state() {
    return switch (status) {
      case COMPLETED -> State.COMPLETED;
      case FAILED -> State.FAILED;
      case STOPPED -> State.STOPPED;
      default -> isPaused() ? State.PAUSED : State.ACTIVE;
    };
  }

  /** Tells whether it has completed, failed or been stopped. */
  public boolean isDone() {
    return status >= COMPLETED;
  }

  /**
   * Returns what its routine returned.
   *
   * @throws IllegalStateException unless it has completed
   */
  public T result() {
    scope.driver.checkThread();
    if (status != COMPLETED) {
      throw new IllegalStateException(this + " has no result: it is " + state() + ".", failure());
    }
    return uncheckedResult();
  }

  /** Returns what its routine threw, or null unless it has failed. */
  public @Nullable Throwable failure() {
    scope.driver.checkThread();
    return status == FAILED ? Abrupt.failureOf(value) : null;
  }

  /**
   * Stops it, as a {@code return} at the suspension point would, innermost routine first. A job
   * that is suspended has cleaned up when this returns. One that is executing unwinds at its next
   * suspension point. Stopping it again, or after it has ended, does nothing.
   */
  public void stop() {
    scope.driver.checkThread();
    if (isDone() || isMarked()) {
      return;
    }
    markStopped();
    if (executing) {
      scope.driver.agenda.nextFrame.interrupt();
    } else {
      if (waiting == POSTED) {
        scope.driver.inbox.remove(this);
      }
      leaveWait();
      scope.driver.enterAndRun(this);
    }
  }

  /**
   * Pauses it, and the jobs in its {@link Co#scope}. None of its waits runs down, and a value that
   * arrives is kept. A job that is executing goes on to its next suspension point.
   */
  public void pause() {
    setPaused(true);
  }

  /** Undoes {@link #pause}. It goes on in the next update, unless a scope above it is paused. */
  public void resume() {
    setPaused(false);
  }

  /**
   * Returns something to await for its final state. That never throws, and it does not count as
   * waiting for the job: a failure still goes to {@link Scheduler#onError}.
   */
  public Awaitable<State> join() {
    scope.driver.checkThread();
    return new JoinRoutine(this);
  }

  /**
   * Returns a new future of its outcome, which is cancelled if the job is stopped. It counts as
   * waiting for the job. Completing or cancelling the future does nothing to the job.
   */
  public CompletableFuture<T> toFuture() {
    CompletableFuture<T> future = new CompletableFuture<>();
    JobExtras<T> extras = extras();
    synchronized (extras) {
      if (!isDone()) {
        extras.futures.add(future);
        return future;
      }
    }
    complete(future);
    return future;
  }

  /** Returns a short description with its name. */
  @Override
  public String toString() {
    return "Job \"" + uncheckedName() + "\"";
  }

  @Override
  Job<?> job() {
    return this;
  }

  /** Joins the scope and runs to the first suspension. The driver must have been entered. */
  void launch() {
    waiting = RUNNING;
    if (scope.closed) {
      stop();
      return;
    }
    scope.add(this);
    followPause();
    if (isFrozen()) {
      startedAt = 0;
      scope.driver.hold(this);
    } else {
      startedAt = scope.driver.timeline.game;
      scope.driver.start(this);
    }
  }

  /** Stops a job that no scheduler has seen, on any thread. */
  void discard() {
    leave();
    Throwable failure = Abrupt.failureOf(value);
    value = null;
    status = STOPPED;
    if (failure != null) {
      scope.driver.inbox.addTask(() -> scope.driver.report(this, failure));
    }
  }

  /** Publishes the outcome of its last routine, and tells whoever must know. */
  void end() {
    scope.remove(this);
    status = isMarked() ? STOPPED : value instanceof Abrupt ? FAILED : COMPLETED;
    JobExtras<T> extras = extrasIfAny();
    boolean awaited = false;
    if (extras != null) {
      Scope own = extras.ownScope;
      extras.ownScope = null;
      if (own != null) {
        own.close();
      }
      awaited = wakeWaiters(extras.waiters);
      awaited |= completeFutures(extras);
      for (Throwable failure : extras.cleanUpFailures) {
        scope.driver.report(this, failure);
      }
      extras.cleanUpFailures.clear();
    }
    Throwable failure = Abrupt.failureOf(value);
    if (failure != null && !awaited) {
      scope.driver.report(this, failure);
    }
  }

  /** Returns whether any of them will be given the job's failure. */
  private boolean wakeWaiters(WaitQueue waiters) {
    boolean awaited = false;
    for (Node node = waiters.takeFirst(); node != null; node = waiters.takeFirst()) {
      Fiber waiter = (Fiber) node;
      Driver driver = waiter.driver();
      awaited |= !(waiter.top instanceof JoinRoutine);
      if (driver.allowsThisThread()) {
        driver.wake(waiter, waiter.outcomeOf(this));
      } else { // Its scheduler has moved to another thread since it began to wait.
        driver.inbox.addTask(
            () -> {
              if (waiter.waiting == EVENT && waiter.value == this) {
                driver.wake(waiter, waiter.outcomeOf(this));
              }
            });
      }
    }
    return awaited;
  }

  /** Returns whether any of them was still waiting. */
  private boolean completeFutures(JobExtras<T> extras) {
    List<CompletableFuture<T>> futures;
    synchronized (extras) {
      futures = List.copyOf(extras.futures);
      extras.futures.clear();
    }
    boolean awaited = false;
    for (CompletableFuture<T> future : futures) {
      awaited |= !future.isDone();
      complete(future);
    }
    return awaited;
  }

  private void complete(CompletableFuture<T> future) {
    switch (status) {
      case COMPLETED -> future.complete(uncheckedResult());
      case FAILED -> future.completeExceptionally(Abrupt.failureOf(value));
      default -> future.cancel(false);
    }
  }

  void cleanUpFailed(Throwable failure) {
    if (isMarked()) {
      extras().cleanUpFailures.add(failure);
    } else {
      scope.driver.report(this, failure);
    }
  }

  /** The queue of those that wait for it, which only its own thread may join. */
  WaitQueue waiters() {
    scope.driver.checkThread();
    return extras().waiters;
  }

  @Nullable Fiber soleWaiter() {
    JobExtras<T> extras = extrasIfAny();
    return extras != null && extras.waiters.next == extras.waiters.previous
        ? extras.waiters.first()
        : null;
  }

  Scope ownScope() {
    JobExtras<T> extras = extras();
    if (extras.ownScope == null) {
      extras.ownScope = new Scope(scope);
      extras.ownScope.setOwnerPaused(extras.paused);
    }
    return extras.ownScope;
  }

  /** The game time since it started, pauses left out. */
  long age() {
    return (isFrozen() ? 0 : scope.driver.timeline.game) - startedAt;
  }

  boolean isFrozen() {
    return status == FROZEN;
  }

  private boolean isPaused() {
    return scope.paused || (nameOrExtras instanceof JobExtras<?> extras && extras.paused);
  }

  private void setPaused(boolean paused) {
    scope.driver.checkThread();
    if (isDone()) {
      return;
    }
    JobExtras<T> extras = extras();
    extras.paused = paused;
    followPause();
    if (extras.ownScope != null) {
      extras.ownScope.setOwnerPaused(paused);
    }
  }

  /** Freezes or thaws its fibers, if it or its scope has been paused or resumed. */
  void followPause() {
    boolean paused = isPaused();
    if (paused == isFrozen()) {
      return;
    }
    status = paused ? FROZEN : LIVE;
    Driver driver = scope.driver;
    driver.agenda.nextFrame.interrupt();
    startedAt += paused ? -driver.timeline.game : driver.timeline.game;
    for (Fiber fiber : withParts()) {
      if (paused) {
        driver.agenda.freeze(fiber);
      } else {
        driver.agenda.thaw(fiber);
      }
    }
  }

  private String uncheckedName() {
    Object name = nameOrExtras;
    return name instanceof JobExtras<?> extras ? extras.name : (String) name;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // It is what a Routine<T> returned.
  private T uncheckedResult() {
    return (T) value;
  }

  @SuppressWarnings("unchecked")
  private @Nullable JobExtras<T> extrasIfAny() {
    return nameOrExtras instanceof JobExtras<?> extras ? (JobExtras<T>) extras : null;
  }

  private JobExtras<T> extras() {
    JobExtras<T> extras = extrasIfAny();
    if (extras != null) {
      return extras;
    }
    synchronized (scope.driver) { // Not on the job, which users can lock.
      extras = extrasIfAny();
      if (extras == null) {
        extras = new JobExtras<>(uncheckedName());
        nameOrExtras = extras;
      }
      return extras;
    }
  }
}
