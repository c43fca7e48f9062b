package dev.coyield.test;

import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import dev.coyield.engine.ScopeNode;
import dev.coyield.spi.machine.Machines;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler for tests, which moves game time and real time together and never sleeps.
 *
 * <p>A failure that nobody was waiting for is thrown, unwrapped, by the method of this class that
 * is running or is called next, at the latest by {@link #close}. Setting your own {@link #onError}
 * handler turns that off.
 */
public final class TestScheduler extends Scheduler {
  private static final int DEFAULT_FRAME_LIMIT = 100_000;
  private static final double NANOS_PER_SECOND = 1e9;

  private final AtomicLong clock;
  private final double frameSeconds;
  private final List<Throwable> failures = new ArrayList<>();
  private final List<SaveCheck> saveChecks = new ArrayList<>();

  private record SaveCheck(Scope scope, SaveIds ids) {}

  /** What rounding to nanoseconds has left out of the clock. */
  private double clockRemainder;

  /** Creates one whose frames take 1/60 s. */
  public TestScheduler() {
    this(new AtomicLong(), 1 / 60.0);
  }

  /**
   * Creates one whose frames take the given time.
   *
   * @throws IllegalArgumentException unless that is positive
   */
  public TestScheduler(Duration frameTime) {
    this(new AtomicLong(), seconds(frameTime));
  }

  private TestScheduler(AtomicLong clock, double frameSeconds) {
    super(clock::get);
    if (frameSeconds <= 0) {
      throw new IllegalArgumentException("The time of a frame must be positive.");
    }
    this.clock = clock;
    this.frameSeconds = frameSeconds;
    onError((job, failure) -> failures.add(failure));
  }

  /**
   * Lets exactly this much time pass, frame by frame. The last frame is shorter if need be.
   *
   * @throws IllegalArgumentException if the time is negative
   */
  public void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("Time cannot go back, but the duration is " + time + ".");
    }
    rethrowFailures();
    double total = seconds(time);
    double halfNano = 0.5 / NANOS_PER_SECOND;
    long frames = (long) ((total + halfNano) / frameSeconds);
    for (long i = 0; i < frames; i++) {
      runFrame(frameSeconds);
    }
    double rest = total - (double) frames * frameSeconds;
    if (rest > halfNano) {
      runFrame(rest);
    }
  }

  /**
   * Runs so many frames.
   *
   * @throws IllegalArgumentException if the count is negative
   */
  public void advanceFrames(int count) {
    checkFrames(count);
    rethrowFailures();
    for (int i = 0; i < count; i++) {
      runFrame(frameSeconds);
    }
  }

  /** As {@link #runUntilDone(Routine, int)}, with a limit of 100,000 frames. */
  public <T extends @Nullable Object> T runUntilDone(Routine<T> routine) {
    return runUntilDone(routine, DEFAULT_FRAME_LIMIT);
  }

  /**
   * Starts the routine, runs frames until it ends, and returns its result or throws its failure.
   *
   * @throws AssertionError if it has not ended after {@code frameLimit} frames; the message holds
   *     the {@link #dump}
   * @throws CancellationException if it is stopped
   */
  public <T extends @Nullable Object> T runUntilDone(Routine<T> routine, int frameLimit) {
    checkFrames(frameLimit);
    rethrowFailures();
    Job<T> job = start(routine);
    CompletableFuture<T> outcome = job.toFuture();
    try {
      rethrowFailures();
      for (int frames = 0; !job.isDone(); frames++) {
        if (frames == frameLimit) {
          throw new AssertionError(job + " has not ended after " + frames + " frames.\n" + dump());
        }
        runFrame(frameSeconds);
      }
    } finally {
      outcome.cancel(false); // If the job lives on, nobody is waiting for it any longer.
    }
    Throwable failure = job.failure();
    if (failure != null) {
      throw Machines.rethrow(failure);
    }
    if (job.state() == Job.State.STOPPED) {
      throw new CancellationException(job + " was stopped.");
    }
    return job.result();
  }

  /**
   * From now on, after each frame, writes the scope's bytes and reads them back, which changes
   * nothing. The call that ran the frame throws the {@link SnapshotException}, also for a job that
   * would not fit. It ends when the scope closes.
   *
   * @throws IllegalStateException if the scope is a scheduler, which cannot be saved
   */
  public void checkSaves(Scope scope, SaveIds ids) {
    Objects.requireNonNull(ids, "ids");
    if (Objects.requireNonNull(scope, "scope") instanceof Scheduler) {
      throw new IllegalStateException(
          "The scheduler itself cannot be saved. Start the jobs to save in a scope from newScope().");
    }
    saveChecks.add(new SaveCheck(scope, ids));
    Objects.requireNonNull(ScopeNode.of(this)).loop.afterFrame = this::checkSaves;
  }

  private void checkSaves() {
    saveChecks.removeIf(check -> check.scope().isClosed());
    for (SaveCheck check : List.copyOf(saveChecks)) {
      byte[] bytes = check.scope().snapshot().toBytes(check.ids());
      List<SnapshotException> misfits = Snapshot.fromBytes(bytes, check.ids()).misfits();
      if (!misfits.isEmpty()) {
        throw misfits.get(0);
      }
    }
  }

  /** Closes it, and then throws a failure that no call has thrown yet, also one of the clean-up. */
  @Override
  public void close() {
    super.close();
    rethrowFailures();
  }

  private void runFrame(double seconds) {
    double nanos = seconds * NANOS_PER_SECOND + clockRemainder;
    long whole = Math.round(nanos);
    clockRemainder = nanos - (double) whole;
    clock.addAndGet(whole);
    update(seconds);
    rethrowFailures();
  }

  /** Throws the first failure, with any others as suppressed. */
  private void rethrowFailures() {
    if (failures.isEmpty()) {
      return;
    }
    Throwable first = failures.get(0);
    failures.stream().filter(other -> other != first).forEach(first::addSuppressed);
    failures.clear();
    throw Machines.rethrow(first);
  }

  private static void checkFrames(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("A number of frames cannot be negative: " + count + ".");
    }
  }

  private static double seconds(Duration time) {
    return (double) time.getSeconds() + time.getNano() / NANOS_PER_SECOND;
  }
}
