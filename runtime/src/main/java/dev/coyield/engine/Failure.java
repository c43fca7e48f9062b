package dev.coyield.engine;

import dev.coyield.spi.machine.Traces;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An outcome that is not a result: what was thrown, or the stop. If it is dropped, it is reported.
 */
public final class Failure extends Claim {
  public static final Failure STOP = harmless(null);

  static final String TAG = "claim.failure";

  private @Nullable Throwable thrown;
  private boolean isHarmless;

  /** The job that failed, if that is not the one which holds it. */
  @Nullable BaseJob job;

  /** Whether a future gave it, so that its trace has still to name those who waited. */
  boolean isOfFuture;

  /** Its trace as it was when it began to wait. Another waiter may since have changed that. */
  private StackTraceElement @Nullable [] trace;

  public Failure(@Nullable Throwable thrown) {
    this.thrown = thrown;
  }

  /** Returns one that is no news unless a routine takes it, such as a timeout or a cancellation. */
  public static Failure harmless(@Nullable Throwable thrown) {
    Failure failure = new Failure(thrown);
    failure.isHarmless = true;
    return failure;
  }

  /** Returns what was thrown, if the outcome is such a failure. */
  public static @Nullable Throwable thrownIn(@Nullable Object outcome) {
    return outcome instanceof Failure failure ? failure.thrown : null;
  }

  /** Returns null for the stop. */
  public @Nullable Throwable thrown() {
    return thrown;
  }

  /** From here on it is the failure of the routine that has taken it. */
  @Override
  protected Failure taken(Fiber fiber) {
    if (thrown == null) {
      return STOP;
    }
    showWaiters(thrown, Routines.chain(fiber));
    return new Failure(thrown);
  }

  @Override
  protected void giveBack(BaseJob holder) {
    if (isHarmless || thrown == null) {
      return;
    }
    if (job == null && holder.status == BaseJob.STOPPING) {
      keepTrace();
      holder.extras().addUnreported(this);
    } else {
      report(holder.loop().reporter, job == null ? holder : job);
    }
  }

  void report(Reporter reporter, BaseJob culprit) {
    Throwable failure = Objects.requireNonNull(thrown);
    showWaiters(failure, List.of());
    reporter.report(culprit, failure);
  }

  void keepTrace() {
    trace = thrown == null || isOfFuture ? null : Traces.traceOfFuture(thrown);
  }

  private void showWaiters(Throwable failure, Iterable<BaseRoutine> waiters) {
    if (isOfFuture) {
      Traces.awaited(failure, waiters);
    } else if (trace != null) {
      Traces.putBack(failure, trace);
    }
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    return new @Nullable Object[] {thrown, isHarmless, job, share};
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  public void load(@Nullable Object[] values) {
    thrown = (Throwable) values[0];
    isHarmless = (Boolean) values[1];
    job = (BaseJob) values[2];
    share = (Share) values[3];
  }
}
