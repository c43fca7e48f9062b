package dev.coyield;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Pausing;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.StackRoom;
import dev.coyield.engine.Stopping;
import dev.coyield.spi.machine.Machines;
import java.io.Serializable;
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
public final class Job<T extends @Nullable Object> extends BaseJob
    implements Awaitable<T>, Serializable {
  private static final long serialVersionUID = 1;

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
    /** It was stopped or killed, and has cleaned up. */
    STOPPED
  }

  /** How a job has completed or failed. It is part of the save format. */
  private static final class Ending implements Serializable {
    private static final long serialVersionUID = 1;
    static final Ending NULL_RESULT = new Ending();

    @SuppressWarnings("serial") // It can be saved if the result can.
    @Nullable Object result;

    @Nullable Throwable thrown;

    @Nullable Object result() {
      return result instanceof Won won ? won.winner() : result;
    }
  }

  /**
   * A winner as it is stored, since a record that is part of a cycle would be read back as null.
   */
  private static final class Won implements Serializable {
    private static final long serialVersionUID = 1;

    int index;

    @SuppressWarnings("serial") // It can be saved if the value can.
    @Nullable Object value;

    transient Routine.@Nullable Winner<?> winner;

    static Won of(Routine.Winner<?> winner) {
      Won won = new Won();
      won.index = winner.index();
      won.value = winner.value();
      won.winner = winner;
      return won;
    }

    @SuppressWarnings("NullAway") // A winner's value may be null.
    Routine.Winner<?> winner() {
      if (winner == null) {
        winner = new Routine.Winner<>(index, value);
      }
      return winner;
    }
  }

  private final String name;

  /** Null in a job that is live or was stopped. It is set before the job is seen to have ended. */
  private @Nullable Ending ending;

  Job(ScopeNode scope, @Nullable String name, Routine<T> routine) {
    super(scope, BuiltIn.toEnter(Objects.requireNonNull(routine, "routine")));
    this.name = name != null ? name : Machines.nameOf(BuiltIn.shownFor(routine));
  }

  /** Creates one that counts as stopped, until a restore brings it back. */
  Job(String name) {
    this.name = name;
  }

  /** For deserialisers. */
  @SuppressWarnings("UnusedMethod")
  private Job() {
    this("");
  }

  /** Returns the name that it was started with, or else that of its routine's method. */
  public String name() {
    Jobs.checkThread(this);
    return name;
  }

  /** Returns its state. A job that is being stopped is not {@code STOPPED} until it has unwound. */
  public State state() {
    if (!isDone()) {
      return Pausing.isPaused(this) ? State.PAUSED : State.ACTIVE;
    }
    Ending how = ending;
    return how == null ? State.STOPPED : how.thrown == null ? State.COMPLETED : State.FAILED;
  }

  /** Tells whether it has completed, failed or been stopped. */
  public boolean isDone() {
    return Jobs.hasEnded(this);
  }

  /**
   * Returns what its routine returned.
   *
   * @throws IllegalStateException unless it has completed
   */
  public T result() {
    Jobs.checkThread(this);
    if (state() != State.COMPLETED) {
      throw new IllegalStateException(this + " has no result: it is " + state() + ".", failure());
    }
    return uncheckedResult();
  }

  /** Returns what its routine threw, or null unless it has failed. */
  public @Nullable Throwable failure() {
    Jobs.checkThread(this);
    return Failure.thrownIn(ending());
  }

  /** Tells whether it has been told to stop, and has not ended. */
  public boolean isStopping() {
    Jobs.checkThread(this);
    return Jobs.isStopping(this);
  }

  /**
   * Returns the scope that it was started in.
   *
   * @throws IllegalStateException if it has been deserialised and not restored
   */
  public Scope scope() {
    Jobs.checkThread(this);
    return Scope.of(Jobs.startedIn(this));
  }

  /**
   * Stops it, as a {@code return} at the suspension point would, innermost routine first, and ends
   * its own pause. Its clean-up runs at once, and may wait: the job is live until that has ended. A
   * {@code finally} block that is under way first runs to its end, and a job that is executing goes
   * on to its next suspension point. Stopping it again, or after it has ended, does nothing.
   */
  public void stop() {
    if (canBeStopped()) {
      Stopping.stop(this);
    }
  }

  /**
   * Stops it and the jobs of its {@link Co#scope} without waiting for anything, also if it is
   * stopping already. That interrupts a {@code finally} too, and a suspension point that clean-up
   * reaches throws {@link IllegalStateException}.
   */
  public void kill() {
    if (canBeStopped()) {
      Stopping.kill(this);
    }
  }

  private boolean canBeStopped() {
    Jobs.checkThread(this);
    if (isDone()) {
      return false;
    }
    StackRoom.check(Jobs.scopeOf(this).loop);
    return true;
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

  private void setPaused(boolean paused) {
    Jobs.checkThread(this);
    if (!isDone()) {
      Pausing.setPaused(this, paused);
    }
  }

  /**
   * Returns something to await for its final state. That never throws, and it does not count as
   * waiting for the job: a failure still goes to {@link Scheduler#onError}.
   */
  public Awaitable<State> join() {
    Jobs.checkThread(this);
    return new JoinRoutine(this);
  }

  /**
   * Returns a new future of its outcome, which is cancelled if the job is stopped. It counts as
   * waiting for the job. Completing or cancelling the future does nothing to the job.
   */
  public CompletableFuture<T> toFuture() {
    return Jobs.futureOf(this);
  }

  /** Prints this job as a scope's {@code dump()} does, with its parts and its {@link Co#scope}. */
  public String dump() {
    Jobs.checkThread(this);
    return Inspection.of(this).toString();
  }

  /** Returns a short description with its name. */
  @Override
  public String toString() {
    return "Job \"" + name + "\"";
  }

  /**
   * For the engine.
   *
   * @hidden
   */
  @Override
  @SuppressWarnings("InvalidBlockTag")
  protected String jobName() {
    return name;
  }

  /**
   * For the engine.
   *
   * @hidden
   */
  @Override
  @SuppressWarnings("InvalidBlockTag")
  protected @Nullable Object ending() {
    Ending how = ending;
    return how == null ? Failure.STOP : how.thrown == null ? how.result() : new Failure(how.thrown);
  }

  /**
   * For the engine.
   *
   * @hidden
   */
  @Override
  @SuppressWarnings("InvalidBlockTag")
  protected void setEnding(@Nullable Object outcome) {
    if (outcome == null || outcome == Failure.STOP) {
      ending = outcome == null ? Ending.NULL_RESULT : null;
      return;
    }
    Ending how = new Ending();
    how.thrown = Failure.thrownIn(outcome);
    if (how.thrown == null) {
      how.result = outcome instanceof Routine.Winner<?> winner ? Won.of(winner) : outcome;
    }
    ending = how;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // It is what a Routine<T> returned.
  private T uncheckedResult() {
    return (T) ending();
  }
}
