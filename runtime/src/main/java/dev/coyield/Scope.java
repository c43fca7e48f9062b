package dev.coyield;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An owner of jobs, as a MonoBehaviour is in Unity. Stopping, pausing or closing a scope does the
 * same to every scope inside it. The {@link Scheduler} is the root scope.
 *
 * <p>Any thread may call {@link #post}. The other methods throw {@link IllegalStateException} on
 * any thread but that of the scheduler's last update.
 */
public sealed class Scope implements AutoCloseable permits Scheduler {
  final Driver driver;
  volatile boolean closed;

  /** Whether it is paused for any reason: itself, a scope above it, or the job that owns it. */
  volatile boolean paused;

  private boolean pausedItself;
  private boolean ownerPaused;

  private @Nullable Scope parent;
  private final Node children = new Node();
  private final Entry entry = new Entry();
  private final JobList ownJobs = new JobList();

  /** This scope in its parent's list of children. */
  private final class Entry extends Node {
    Scope scope() {
      return Scope.this;
    }
  }

  Scope(Driver driver) {
    this.driver = driver;
  }

  Scope(Scope parent) {
    this(parent.driver);
    if (parent.closed) {
      closed = true;
    } else {
      this.parent = parent;
      paused = parent.paused;
      parent.children.addBefore(entry);
    }
  }

  /**
   * Starts a job that is named after the routine's method, and runs it up to its first suspension.
   * In a paused scope, it first runs in the update after {@link #resume}. What the routine throws
   * is not thrown here.
   *
   * @throws IllegalStateException if this scope is closed, or the routine was started before
   */
  public final <T extends @Nullable Object> Job<T> start(Routine<T> routine) {
    return launch(newJob(null, routine));
  }

  /** As {@link #start(Routine)}, with a name, which need not be unique. */
  public final <T extends @Nullable Object> Job<T> start(String name, Routine<T> routine) {
    return launch(newJob(Objects.requireNonNull(name, "name"), routine));
  }

  /**
   * From any thread, starts a job that first runs in the next update. If this scope has closed by
   * then, the job is stopped without running.
   *
   * @throws IllegalStateException if the routine was started before
   * @throws java.util.concurrent.RejectedExecutionException if 4,000,000 posts and tasks are
   *     pending
   */
  public final <T extends @Nullable Object> Job<T> post(Routine<T> routine) {
    if (!closed) {
      return driver.inbox.post(this, routine);
    }
    Job<T> job = new Job<>(this, null, routine);
    job.discard();
    return job;
  }

  /** Stops those of the {@link #jobs} that have this name, in that order. */
  public final void stop(String name) {
    Objects.requireNonNull(name, "name");
    stopEach(jobs().stream().filter(job -> job.name().equals(name)).toList());
  }

  /** Stops the {@link #jobs}, in that order. The scope can still be used. */
  public final void stopAll() {
    stopEach(jobs());
  }

  /**
   * Pauses the jobs of this scope and of the scopes inside it, those that start later too. None of
   * their waits runs down, and a value that arrives is kept.
   */
  public final void pause() {
    driver.checkThread();
    pausedItself = true;
    followPause();
  }

  /** Undoes {@link #pause}. Jobs that nothing else pauses go on in the next update. */
  public final void resume() {
    driver.checkThread();
    pausedItself = false;
    followPause();
  }

  /**
   * Creates a scope inside this one, which keeps it until it is closed. Inside a closed scope, it
   * is closed from the start.
   */
  public final Scope newScope() {
    driver.checkThread();
    return new Scope(this);
  }

  /** Closes this scope and those inside it, and stops their jobs. Closing again does nothing. */
  @Override
  public final void close() {
    driver.checkThread();
    if (closed) {
      return;
    }
    // All are closed first, so a job that ends finds its own scope closed and does not recurse.
    List<Scope> scopes = walk(scope -> true);
    for (Scope scope : scopes) {
      scope.closed = true;
    }
    try {
      stopEach(jobsOf(scopes));
    } finally {
      for (Scope scope : scopes) {
        scope.detachIfEmpty();
      }
    }
  }

  /**
   * Returns the live jobs: this scope's in the order in which they started, and then those of each
   * inner scope, in the order in which the scopes were made. Pending posts are not among them. The
   * list is a snapshot that cannot be changed.
   */
  public final List<Job<?>> jobs() {
    driver.checkThread();
    return Collections.unmodifiableList(jobsOf(walk(scope -> true)));
  }

  final <T extends @Nullable Object> Job<T> newJob(@Nullable String name, Routine<T> routine) {
    driver.checkThread();
    if (closed) {
      throw new IllegalStateException("This scope is closed. Start the routine in an open one.");
    }
    return new Job<>(this, name, routine);
  }

  private <T extends @Nullable Object> Job<T> launch(Job<T> job) {
    Driver outer = driver.enter();
    try {
      job.launch();
    } finally {
      driver.leave(outer);
    }
    return job;
  }

  /** In one call, so that a job on the list is stopped, and not woken by the end of another. */
  private void stopEach(List<Job<?>> jobs) {
    Driver outer = driver.enter();
    try {
      for (Job<?> job : jobs) {
        job.stop();
      }
    } finally {
      driver.leave(outer);
    }
  }

  final void add(Job<?> job) {
    ownJobs.add(job);
  }

  final void remove(Job<?> job) {
    ownJobs.remove(job);
    detachIfEmpty();
  }

  /** A closed scope stays in the tree for as long as a job in it is still unwinding. */
  private void detachIfEmpty() {
    Scope scope = this;
    while (scope != null && scope.closed && scope.ownJobs.isEmpty() && scope.children.isAlone()) {
      Scope above = scope.parent;
      scope.entry.unlink();
      scope.parent = null;
      scope = above;
    }
  }

  final void setOwnerPaused(boolean isPaused) {
    ownerPaused = isPaused;
    followPause();
  }

  private void followPause() {
    for (Job<?> job : jobsOf(walk(Scope::updatePaused))) {
      job.followPause();
    }
  }

  /** Returns whether that changed anything. */
  private boolean updatePaused() {
    boolean before = paused;
    paused = pausedItself || ownerPaused || (parent != null && parent.paused);
    return paused != before;
  }

  /** Lists this scope and those inside it, depth first, going only into those that pass a test. */
  private List<Scope> walk(Predicate<Scope> test) {
    List<Scope> scopes = new ArrayList<>();
    Deque<Scope> work = new ArrayDeque<>();
    work.push(this);
    while (!work.isEmpty()) {
      Scope scope = work.pop();
      if (test.test(scope)) {
        scopes.add(scope);
        for (Node node = scope.children.previous; node != scope.children; node = node.previous) {
          work.push(((Entry) node).scope());
        }
      }
    }
    return scopes;
  }

  private static List<Job<?>> jobsOf(List<Scope> scopes) {
    List<Job<?>> jobs = new ArrayList<>();
    for (Scope scope : scopes) {
      scope.ownJobs.copyTo(jobs);
    }
    return jobs;
  }
}
