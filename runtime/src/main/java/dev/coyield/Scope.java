package dev.coyield;

import dev.coyield.engine.BaseHold;
import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.Clock;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Pausing;
import dev.coyield.engine.Resources;
import dev.coyield.engine.RunLoop;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.Skip;
import dev.coyield.engine.Stopping;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An owner of jobs, as a MonoBehaviour is in Unity, and a time line for them. Stopping, pausing,
 * slowing, skipping or closing a scope does the same to every scope inside it. The {@link
 * Scheduler} is the root scope.
 *
 * <p>Any thread may call {@link #post}. The other methods throw {@link IllegalStateException} on
 * any thread but that of the scheduler's last update.
 */
public sealed class Scope extends BaseScope implements AutoCloseable permits Scheduler, InnerScope {

  /** Keeps a scope paused until it is closed. */
  public static final class Hold extends BaseHold implements AutoCloseable, Serializable {
    private static final long serialVersionUID = 1;

    Hold() {}

    Hold(Scope scope) {
      super(scope);
    }

    /** Ends this hold, and no other. Closing again does nothing. */
    @Override
    public void close() {
      Pausing.close(this);
    }
  }

  /** For deserialisers. */
  Scope() {}

  Scope(ScopeNode scope) {
    scope.bind(this);
  }

  /** The scope by which users know a node. */
  static Scope of(ScopeNode scope) {
    return scope.handle instanceof Scope known ? known : new InnerScope(scope);
  }

  /**
   * Starts a job that is named after the routine's method, and runs it up to its first suspension.
   * In a paused scope, it first runs in the update after {@link #resume}. What the routine throws
   * is not thrown here.
   *
   * @throws IllegalStateException if this scope is closed, or the routine was started before
   */
  public final <T extends @Nullable Object> Job<T> start(Routine<T> routine) {
    Job<T> job = newJob(null, routine);
    Jobs.start(job);
    return job;
  }

  /** As {@link #start(Routine)}, with a name, which need not be unique. */
  public final <T extends @Nullable Object> Job<T> start(String name, Routine<T> routine) {
    Job<T> job = newJob(Objects.requireNonNull(name, "name"), routine);
    Jobs.start(job);
    return job;
  }

  /**
   * Starts a block, as in {@code scope.launch(() -> { Co.yield(fadeOut()); openShop(); })}.
   *
   * @see Co#routine(Co.Block)
   */
  public final Job<Void> launch(Co.Block block) {
    return start(Co.routine(block));
  }

  /** As {@link #launch(Co.Block)}, with a name. */
  public final Job<Void> launch(String name, Co.Block block) {
    return start(name, Co.routine(block));
  }

  /**
   * From any thread, starts a job that first runs in the next update. If this scope is closed
   * before then, the job is stopped at once, without running.
   *
   * @throws IllegalStateException if the routine was started before
   * @throws java.util.concurrent.RejectedExecutionException if 4,000,000 posts and tasks are
   *     pending
   */
  public final <T extends @Nullable Object> Job<T> post(Routine<T> routine) {
    ScopeNode scope = anyThreadsNode();
    return scope.loop.inbox.post(scope, () -> new Job<>(scope, null, routine));
  }

  /**
   * Starts a job that snapshots leave out, such as a sparkle, with its {@link Co#scope}. A rollback
   * kills it. To a saved job, it is a job outside the scope.
   */
  public final <T extends @Nullable Object> Job<T> startUnsaved(Routine<T> routine) {
    Job<T> job = newJob(null, routine);
    Jobs.setUnsaved(job);
    Jobs.start(job);
    return job;
  }

  /**
   * Stops those of the {@link #jobs} that have this name, in that order. A job that is then started
   * in this scope under that name first runs when they have all ended.
   */
  public final void stop(String name) {
    Stopping.stopNamed(nodeToRunJobs(), Objects.requireNonNull(name, "name"));
  }

  /**
   * Stops the {@link #jobs}, in that order, but those of a {@link Co#scope} only when its own job
   * has cleaned up. The scope can still be used.
   */
  public final void stopAll() {
    Stopping.stopAll(nodeToRunJobs(), false);
  }

  /** As {@link #stopAll}, but {@linkplain Job#kill kills} them. */
  public final void killAll() {
    Stopping.stopAll(nodeToRunJobs(), true);
  }

  /** Returns something to await until no job is left in this scope, or in one inside it. */
  public final Awaitable<Void> join() {
    node();
    return new ScopeJoinRoutine(this);
  }

  /**
   * Pauses the jobs of this scope and of the scopes inside it, those that start later too. None of
   * their waits runs down, and a value that arrives is kept.
   */
  public final void pause() {
    Pausing.setPaused(node(), true);
  }

  /**
   * Undoes {@link #pause}, and ends no hold. Jobs that nothing else pauses go on in the next
   * update.
   */
  public final void resume() {
    Pausing.setPaused(node(), false);
  }

  /** Pauses this scope until the hold is closed. Holds nest, so it runs when all are closed. */
  public final Hold hold() {
    Hold hold = new Hold(this);
    Resources.open(hold, node().loop.running());
    return hold;
  }

  /** Tells whether it is paused for any reason: itself, a hold, its job or a scope above it. */
  public final boolean isPaused() {
    return node().paused;
  }

  /** Tells whether it, or a scope above it, has been closed. */
  public final boolean isClosed() {
    return node().closed;
  }

  /**
   * Sets its speed relative to its parent, from the next frame on, also for waits under way. The
   * default is 1. At 0, timers stand still while frames go on.
   *
   * @throws IllegalArgumentException if it is negative, infinite or NaN
   */
  public void setTimeScale(double scale) {
    checkNotNegative("time scale", scale);
    node().setSpeed(scale + 0.0); // Adding zero turns -0.0 into 0.0.
  }

  /** Returns its speed relative to its parent. */
  public double timeScale() {
    return node().speed;
  }

  /**
   * Returns its own time in seconds, which starts as its parent's, and stands still in the frames
   * that begin while it is paused.
   */
  public final double time() {
    return Clock.seconds(node().now());
  }

  /**
   * Returns what this frame added to {@link #time}. During a fixed step, it is that step times this
   * scope's speed relative to the scheduler.
   */
  public final double deltaTime() {
    return node().delta();
  }

  /**
   * Plays this scope forward, alone and at once, in private frames of 1/60 s of its own time. They
   * serve no post, task or future. It ends when none of its unpaused jobs waits for a frame, a
   * phase, a condition or a time that can come, or when {@code maxSeconds} have been played.
   *
   * @return whether no job is left in it
   * @throws IllegalArgumentException if {@code maxSeconds} is NaN
   * @throws IllegalStateException if it is paused, a job inside it is executing, or another skip is
   *     under way
   */
  public final boolean skip(double maxSeconds) {
    return Skip.play(nodeToRunJobs(), Clock.checkTime(maxSeconds));
  }

  /**
   * Creates a scope inside this one, which keeps it until it is closed. Inside a closed scope, it
   * is closed from the start.
   */
  public final Scope newScope() {
    return new InnerScope(new ScopeNode(node(), null));
  }

  /** As {@link #newScope()}, with a name, which is saved and need not be unique. */
  public final Scope newScope(String name) {
    Objects.requireNonNull(name, "name");
    Scope scope = newScope();
    scope.node().name = name;
    return scope;
  }

  /** Returns its name, which is empty unless it was given one. */
  public final String name() {
    return node().name;
  }

  /** Returns the open scopes directly inside it, oldest first, without any {@link Co#scope}. */
  public final List<Scope> scopes() {
    List<Scope> scopes = new ArrayList<>();
    node().openChildren().forEach(child -> scopes.add(of(child)));
    return Collections.unmodifiableList(scopes);
  }

  /**
   * Closes this scope and those inside it, and stops their jobs and pending posts. That ends its
   * pause and its holds, and it runs at its parent's speed while they clean up. See {@link #join}.
   */
  @Override
  public void close() {
    Stopping.close(nodeToRunJobs());
  }

  /**
   * Returns the live jobs: this scope's in the order in which they started, and then those of each
   * inner scope, in the order in which the scopes were made. Pending posts are not among them. The
   * list is a copy that cannot be changed.
   */
  public final List<Job<?>> jobs() {
    List<Job<?>> jobs = new ArrayList<>();
    for (BaseJob job : ScopeNode.jobsOf(node().subtree())) {
      jobs.add((Job<?>) job);
    }
    return Collections.unmodifiableList(jobs);
  }

  /**
   * Describes this scope as it is now: its holds, its live jobs with their routines, variables and
   * waits, and the scopes inside it. It calls {@code toString()} on the variables' values.
   */
  public final ScopeInfo inspect() {
    return Inspection.of(node());
  }

  /**
   * Prints what {@link #inspect} finds. Entries that read the same in full are one, with a count.
   * The text is for people, and its form may change.
   */
  public final String dump() {
    return Dump.of(node());
  }

  /**
   * Takes a snapshot of this scope and those inside it, and changes nothing. It holds their jobs,
   * with the variables that those will still read, and the state of the routines, generators,
   * channels and ended jobs in these. Your own objects are held by reference.
   *
   * @param also further channels whose items to hold
   * @throws SnapshotException if something in it cannot be saved
   * @throws IllegalStateException if this is the scheduler or closed, or a job in it is executing
   */
  public final Snapshot snapshot(Channel<?>... also) {
    return Snapshot.of(node(), also);
  }

  /**
   * Puts the snapshot's scope inside this one, as it was, and returns it. No routine runs. The jobs
   * and scopes that it has gained since are stopped and closed, without clean-up.
   *
   * @throws SnapshotException if a job does not fit today's code, or the snapshot is damaged or of
   *     a newer format. Nothing has changed then.
   * @throws IllegalStateException if this scope is closed or in the snapshot's scope, or a job in
   *     that is executing
   */
  public final Scope restore(Snapshot snapshot) {
    return snapshot.restoreInto(node(), null);
  }

  /**
   * As {@link #restore(Snapshot)}, but restores what fits. Each other job is stopped without
   * clean-up, with its {@link Co#scope}, and handed to {@code misfit} at the end.
   */
  public final Scope restore(Snapshot snapshot, BiConsumer<Job<?>, SnapshotException> misfit) {
    return snapshot.restoreInto(node(), Objects.requireNonNull(misfit, "misfit"));
  }

  /**
   * A quick-load: kills and closes this scope, and then restores the snapshot in this scope's
   * parent. A refusal changes nothing.
   *
   * @return the restored scope
   * @throws SnapshotException as {@link #restore(Snapshot)} does
   * @throws IllegalStateException if this is the scheduler or closed, or the parent cannot restore
   *     the snapshot
   */
  public final Scope replaceWith(Snapshot snapshot) {
    return snapshot.replace(nodeToRunJobs(), null);
  }

  /** As {@link #replaceWith(Snapshot)}, but hands each job that does not fit to {@code misfit}. */
  public final Scope replaceWith(Snapshot snapshot, BiConsumer<Job<?>, SnapshotException> misfit) {
    return snapshot.replace(nodeToRunJobs(), Objects.requireNonNull(misfit, "misfit"));
  }

  final <T extends @Nullable Object> Job<T> newJob(@Nullable String name, Routine<T> routine) {
    ScopeNode scope = nodeToRunJobs();
    if (scope.closed) {
      throw new IllegalStateException("This scope is closed. Start the routine in an open one.");
    }
    return new Job<>(scope, name, routine);
  }

  /** Its node, for a call that only the scheduler's thread may make. */
  final ScopeNode node() {
    ScopeNode scope = anyThreadsNode();
    scope.loop.checkThread();
    return scope;
  }

  private ScopeNode nodeToRunJobs() {
    ScopeNode scope = node();
    Rehearsal.checkStack(scope.loop);
    return scope;
  }

  private ScopeNode anyThreadsNode() {
    ScopeNode scope = ScopeNode.of(this);
    if (scope == null) { // Until a restore, it is a closed scope of a scheduler that never runs.
      scope = new ScopeNode(new RunLoop(System::nanoTime, Yields::dispatch).root, null);
      Stopping.close(scope);
      scope.bind(this);
    }
    return scope;
  }

  static void checkNotNegative(String what, double value) {
    if (value < 0 || !Double.isFinite(value)) {
      throw new IllegalArgumentException(
          "The " + what + " must be finite and not negative, but it is " + value + ".");
    }
  }
}
