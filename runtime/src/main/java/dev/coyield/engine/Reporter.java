package dev.coyield.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the error handler of failures that nobody was waiting for, when the stack has room. */
public final class Reporter {
  /** Is given a null job for a task. It must not throw. */
  public interface Handler {
    void failed(@Nullable BaseJob job, Throwable thrown);
  }

  /** How many calls of the handler may be nested, as when it restarts a job that fails at once. */
  private static final int MAX_NESTING = 4;

  /** Under this many calls into the scheduler, the stack may be too full for a logger. */
  private static final int DEEP_CALLS = 32;

  private record Report(@Nullable BaseJob job, Throwable thrown) {}

  public volatile Handler handler = (job, thrown) -> {};

  private final RunLoop loop;
  private final Deque<Report> forOutermostCall = new ArrayDeque<>();
  private final Deque<Report> forNextUpdate = new ArrayDeque<>();

  /** How many of {@link #forNextUpdate} were there when this frame began. */
  private int admitted;

  private int nesting;

  Reporter(RunLoop loop) {
    this.loop = loop;
  }

  public void reportFromAnyThread(@Nullable BaseJob job, Throwable thrown) {
    if (!loop.inbox.offerTask(() -> report(job, thrown))) {
      handler.failed(job, thrown);
    }
  }

  public void report(@Nullable BaseJob job, Throwable thrown) {
    boolean stackIsLow =
        loop.calls > (thrown instanceof StackOverflowError ? 2 + nesting : DEEP_CALLS);
    if (nesting >= MAX_NESTING || (stackIsLow && nesting > 0)) {
      forNextUpdate.add(new Report(job, thrown));
    } else if (stackIsLow) {
      forOutermostCall.add(new Report(job, thrown));
    } else {
      callHandler(job, thrown);
    }
  }

  private void callHandler(@Nullable BaseJob job, Throwable thrown) {
    Fiber caller = loop.running();
    if (caller != null && caller.top != null) {
      Routines.rewriteTrace(
          caller, thrown); // It started or stopped the job, so it is in the trace.
    }
    Carrying carrying =
        job == null || (caller != null && caller.job() == job) ? null : loop.carrying;
    Object[] outerValues =
        carrying == null ? null : carrying.swap(Objects.requireNonNull(job).carried());
    nesting++;
    try {
      handler.failed(job, thrown);
    } finally {
      nesting--;
      if (carrying != null) {
        carrying.write(outerValues);
      }
    }
  }

  /** Makes one report that had to wait for the stack to unwind, and returns whether it did. */
  boolean reportPostponed() {
    Report report = forOutermostCall.poll();
    if (report != null) {
      callHandler(report.job, report.thrown);
    }
    return report != null;
  }

  boolean needsFrame() {
    return !forNextUpdate.isEmpty();
  }

  void admit() {
    admitted = forNextUpdate.size();
  }

  /** Makes one report that had to wait for this update, and returns whether it did. */
  boolean reportAdmitted() {
    if (admitted == 0) {
      return false;
    }
    admitted--;
    Report report = forNextUpdate.remove();
    callHandler(report.job, report.thrown);
    return true;
  }
}
