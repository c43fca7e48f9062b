package dev.coyield.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last routine of a job, or of a stopped part, that leaves background jobs behind. It stops
 * them one by one, waits for them, and then ends as the fiber's own routines did.
 */
final class Drain extends JoinAll {
  static final String TAG = "Co.scope";

  private @Nullable Object ending;
  private final Deque<BaseJob> toStop = new ArrayDeque<>();

  Drain(List<BaseJob> jobs, @Nullable Object ending) {
    super(jobs);
    this.ending = ending;
  }

  /**
   * Puts one on a fiber whose routines have ended, if it needs one, and returns whether it does.
   */
  static boolean begin(Fiber fiber) {
    List<BaseJob> jobs = List.of();
    if (fiber instanceof Part part) {
      jobs = part.mark() == null ? jobs : part.startedJobs();
    } else if (Jobs.ownScopeIfAny(fiber.job()) != null) {
      jobs = Stopping.closeOwnScope(fiber.job());
    }
    if (jobs.isEmpty()) {
      return false;
    }
    if (fiber.outcome instanceof Failure failure) {
      failure.keepTrace();
    }
    Routines.pushAgain(fiber, new Drain(jobs, Requests.takeOutcome(fiber)));
    return true;
  }

  @Override
  protected int resume(int at) {
    Fiber fiber = Routines.fiberOf(this);
    if (Requests.takeOutcome(fiber) == Failure.STOP || at == 0) { // A kill begins it anew.
      toStop.clear();
      toStop.addAll(jobs);
    }
    StopMark mark = fiber.mark();
    while (!toStop.isEmpty()) {
      BaseJob job = toStop.remove();
      if (Stopping.request(job, mark != null && mark.kills)) {
        Requests.call(fiber, job);
        return 1;
      }
    }
    int point = super.resume(at);
    fiber.outcome = point == 0 ? ending : null;
    return point;
  }

  @Override
  protected boolean relays() {
    return true;
  }

  @Override
  protected boolean isCleanUp() {
    return true;
  }

  @Override
  protected boolean isInFinally(int point) {
    return true;
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    return saveWith(ending == Failure.STOP ? new Failure(null) : ending);
  }

  @Override
  public void load(@Nullable Object[] values) {
    super.load(values);
    ending = values[0];
  }
}
