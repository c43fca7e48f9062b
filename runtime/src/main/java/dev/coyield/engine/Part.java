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

  private final long madeAt;
  private final BaseJob job;
  private @Nullable StopMark mark;
  private @Nullable Object @Nullable [] carried;

  public Part(Fiber parent, int index) {
    this.parent = parent;
    this.index = index;
    this.job = parent.job();
    this.depth = parent.depth;
    this.madeAt = loop().lastTicket;
    Carrying.inherit(this);
  }

  /**
   * A job that a part starts in {@code Co.scope()} becomes that part's. So does one in a scope
   * further in, unless that is older than the part: whoever made it then decides when its jobs end.
   */
  static void noteStart(BaseJob newJob) {
    if (newJob.loop().running() instanceof Part part && part.job.extras != null) {
      ScopeNode scope = newJob.scope;
      long oldest = Long.MAX_VALUE;
      for (; scope.owner == null && scope.parent != null; scope = scope.parent) {
        oldest = Math.min(oldest, scope.madeAt);
      }
      Fiber starter = part;
      while (starter instanceof Part younger && younger.madeAt >= oldest) {
        starter = younger.parent;
      }
      if (scope.owner == part.job && starter instanceof Part older) {
        older.adopt(newJob);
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
