package dev.coyield;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job, or a part of its {@code all}, {@code race}, {@code select} or {@code timeout}, as {@link
 * Scope#inspect} found it.
 *
 * @param name the job's name. A part has that of its first routine
 * @param state the job's state, also for a part
 * @param stopping whether it has been told to stop, and is cleaning up
 * @param routines the user's own, outermost first
 * @param waitsFor text for people, as in {@code a Signal}
 * @param waitedSeconds how much of the scheduler's time it has waited, to within 5% or a frame
 * @param parts the live ones, from left to right
 * @param ownScope its {@link Co#scope}, or null if it has not used one. A part has none
 */
public record JobInfo(
    String name,
    Job.State state,
    boolean stopping,
    List<RoutineInfo> routines,
    String waitsFor,
    double waitedSeconds,
    List<JobInfo> parts,
    @Nullable ScopeInfo ownScope) {

  /** Copies the lists. */
  public JobInfo {
    routines = List.copyOf(routines);
    parts = List.copyOf(parts);
  }

  /** Returns the jobs of its {@link Co#scope}, and then those of the scopes inside that. */
  public List<JobInfo> background() {
    List<JobInfo> jobs = new ArrayList<>();
    Deque<ScopeInfo> work = new ArrayDeque<>(ownScope == null ? List.of() : List.of(ownScope));
    while (!work.isEmpty()) {
      ScopeInfo scope = work.pop();
      jobs.addAll(scope.jobs());
      for (int i = scope.scopes().size() - 1; i >= 0; i--) {
        work.push(scope.scopes().get(i));
      }
    }
    return List.copyOf(jobs);
  }

  // A record's own equals, hashCode and toString would recurse over the depth of the parts.

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobInfo && InfoTree.facts(this).equals(InfoTree.facts(other));
  }

  @Override
  public int hashCode() {
    return InfoTree.facts(this).hashCode();
  }

  /** Returns the text of {@link Job#dump}. */
  @Override
  public String toString() {
    return Dump.of(this);
  }
}
