package dev.coyield;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What only some jobs need, kept apart so that the others stay small. */
final class JobExtras<T extends @Nullable Object> {
  final String name;
  final WaitQueue waiters = new WaitQueue();

  /** Guarded by this object, since any thread may ask for a future. */
  final List<CompletableFuture<T>> futures = new ArrayList<>();

  /** They are reported once the job has ended, so that the handler sees its final state. */
  final List<Throwable> cleanUpFailures = new ArrayList<>();

  volatile boolean paused;
  @Nullable Scope ownScope;

  JobExtras(String name) {
    this.name = name;
  }
}
