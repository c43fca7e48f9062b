package dev.coyield.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fiber of one part of a {@link Fork}. It belongs to the same job as its parent. */
public final class Part extends Fiber {
  public final Fiber parent;

  /** Which part of the fork it runs. */
  public final int index;

  /** The live jobs that it has started in {@code Co.scope()}, or taken over from its own parts. */
  private @Nullable Set<BaseJob> started;

  private final BaseJob job;
  private @Nullable StopMark mark;
  private @Nullable Object @Nullable [] carried;

  public Part(Fiber parent, int index) {
    this.parent = parent;
    this.index = index;
    this.job = parent.job();
    this.depth = parent.depth;
    Carrying.inherit(this);
  }

  /** If a part is starting this job in its own job's {@code Co.scope()}, it becomes that part's. */
  static void noteStart(BaseJob newJob) {
    if (newJob.loop().running() instanceof Part part && part.job.extras != null) {
      ScopeNode scope = newJob.scope;
      while (scope.owner == null && scope.parent != null) {
        scope = scope.parent;
      }
      if (scope.owner == part.job) {
        part.adopt(newJob);
      }
    }
  }

  void adopt(BaseJob other) {
    if (started == null) {
      started = new LinkedHashSet<>();
    }
    started.add(other);
    other.extras().starter = this;
  }

  void forget(BaseJob other) {
    if (started != null) {
      started.remove(other);
    }
    other.extras().starter = null;
  }

  List<BaseJob> startedJobs() {
    return started == null ? List.of() : new ArrayList<>(started);
  }

  /** Hands the jobs of a part that has ended to the part around it, if there is one. */
  void passJobsOn() {
    for (BaseJob other : startedJobs()) {
      forget(other);
      if (parent instanceof Part outer) {
        outer.adopt(other);
      }
    }
  }

  @Override
  BaseJob job() {
    return job;
  }

  @Override
  @Nullable StopMark mark() {
    return mark;
  }

  @Override
  void setMark(StopMark newMark) {
    mark = newMark;
  }

  @Override
  @Nullable Object @Nullable [] carried() {
    return carried;
  }

  @Override
  void setCarried(@Nullable Object[] values) {
    carried = values;
  }
}
