package dev.coyield;

import org.jspecify.annotations.Nullable;

/** The fiber of one argument of a {@link Group}. It belongs to the same job as the group. */
final class Part extends Fiber {
  final Group<?> group;
  final Fiber parent;
  private final Job<?> job;
  private final int index;

  Part(Group<?> group, int index) {
    this.group = group;
    this.parent = group.fiber();
    this.job = parent.job();
    this.index = index;
  }

  @Override
  Job<?> job() {
    return job;
  }

  /** Hands the outcome to the group, whose fiber runs next. */
  Fiber end(@Nullable Object outcome) {
    group.partEnded(index, outcome);
    parent.leaveWait();
    return parent;
  }
}
