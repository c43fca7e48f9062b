package dev.coyield;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scope, as {@link Scope#inspect} found it. It holds only text and numbers, so it can be kept, or
 * handed to another thread.
 *
 * @param name its name, which may be empty
 * @param timeScale its speed relative to its parent
 * @param paused whether it is paused for any reason
 * @param holds who took each open hold: a job's name, or {@code outside a job}
 * @param jobs its own live jobs, in the order in which they started
 * @param scopes those directly inside it, oldest first, without any {@link Co#scope}. A closed one
 *     is among them while a job in it is cleaning up
 */
public record ScopeInfo(
    String name,
    double timeScale,
    boolean paused,
    List<String> holds,
    List<JobInfo> jobs,
    List<ScopeInfo> scopes) {

  /** Copies the lists. */
  public ScopeInfo {
    holds = List.copyOf(holds);
    jobs = List.copyOf(jobs);
    scopes = List.copyOf(scopes);
  }

  // A record's own equals, hashCode and toString would recurse over the depth of the scopes.

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScopeInfo && InfoTree.facts(this).equals(InfoTree.facts(other));
  }

  @Override
  public int hashCode() {
    return InfoTree.facts(this).hashCode();
  }

  /** Returns the text of {@link Scope#dump}, without its first line. */
  @Override
  public String toString() {
    return Dump.of(this);
  }
}
