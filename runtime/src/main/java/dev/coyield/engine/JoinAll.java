package dev.coyield.engine;

import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Waits until some jobs have ended. A job that has to wait for its name has one on top. */
class JoinAll extends BaseRoutine implements BuiltInRoutine, Observer {
  static final String TAG = "Scope.stop";

  private static final Origin ORIGIN = Origin.ofApi("Scope", "stop");

  final Deque<BaseJob> jobs;

  JoinAll(List<BaseJob> jobs) {
    this.jobs = new ArrayDeque<>(jobs);
  }

  @Override
  protected int resume(int at) {
    while (!jobs.isEmpty() && Jobs.hasEnded(jobs.element())) {
      jobs.remove();
    }
    if (jobs.isEmpty()) {
      return 0;
    }
    jobs.element().waiters().park(Routines.fiberOf(this));
    return 1;
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    return saveWith(null);
  }

  /** Returns one more value, the jobs, and the point. */
  final @Nullable Object[] saveWith(@Nullable Object first) {
    List<Object> values = new ArrayList<>();
    values.add(first);
    for (BaseJob job : jobs) {
      if (!Jobs.hasEnded(job) && !Jobs.isUnsaved(job)) {
        values.add(job);
      }
    }
    values.add(Machines.pointOf(this));
    return values.toArray();
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  public void load(@Nullable Object[] values) {
    jobs.clear();
    for (int i = 1; i < values.length - 1; i++) {
      jobs.add((BaseJob) values[i]);
    }
    Machines.setPoint(this, (Integer) values[values.length - 1]);
  }

  @Override
  public @Nullable Stateful dismantle() {
    jobs.clear();
    return null;
  }
}
