package dev.coyield.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only some jobs need, kept apart so that the others stay small. */
final class JobExtras {
  final WaitQueue waiters;

  /** They are reported once the job has ended, so that the handler sees its final state. */
  final List<Throwable> cleanUpFailures = new ArrayList<>();

  volatile boolean paused;
  @Nullable ScopeNode ownScope;

  /** Guarded by this object, since any thread may add one. */
  private final List<Watcher> watchers = new ArrayList<>();

  private int watchersAfterPruning;

  JobExtras(BaseJob job) {
    waiters = new WaitQueue(job);
  }

  /** Adds a watcher, and now and then drops those that have given up. */
  synchronized void addWatcher(Watcher watcher) {
    if (watchers.size() > 2 * watchersAfterPruning) {
      watchers.removeIf(other -> !other.isWaiting());
      watchersAfterPruning = watchers.size();
    }
    watchers.add(watcher);
  }

  synchronized List<Watcher> takeWatchers() {
    List<Watcher> taken = new ArrayList<>(watchers);
    watchers.clear();
    return taken;
  }
}
