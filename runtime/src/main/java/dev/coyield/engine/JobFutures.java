package dev.coyield.engine;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The futures of one live job. The job's extras guard them.
 *
 * <p>A routine may ask for a new one in each round of a loop, and give up waiting for it. So once
 * there are many, those on which nothing depends any longer are held only weakly.
 *
 * <p>It is not final, and {@link #completeAs} is not private, since TeaVM would then link them into
 * every program, and it has no futures.
 */
class JobFutures {
  private static final int FEW = 64;

  /** The future of a job. */
  static final class Entry<T extends @Nullable Object> extends CompletableFuture<T> {
    /** Null once the job has ended. */
    volatile @Nullable BaseJob job;

    /** The futures of the job's own scheduler. */
    @Nullable Futures waitedIn;

    /** It is here and not in the map of {@link Futures}, where it would outlast the future. */
    volatile Futures.@Nullable Relay relay;

    private volatile boolean isWeak;

    /** A future calls this whenever a stage is made from it. */
    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
      holdAgain();
      return new CompletableFuture<>();
    }

    void holdAgain() {
      BaseJob owner = job;
      if (isWeak && owner != null) {
        isWeak = false;
        watch(owner, this);
      }
    }

    private boolean isAbandoned() {
      Futures.Relay known = relay;
      return known != null && known.hasNoWaiter() && getNumberOfDependents() == 1;
    }

    /** Returns whether it was still waiting. */
    @SuppressWarnings({"unchecked", "NullAway"}) // It is what a Routine<T> returned.
    private boolean completeAs(BaseJob ended) {
      Object ending = ended.ending();
      Throwable thrown = Failure.thrownIn(ending);
      job = null;
      if (thrown != null) {
        return completeExceptionally(thrown);
      }
      return ending == Failure.STOP ? cancel(false) : complete((T) ending);
    }
  }

  private final List<Entry<?>> held = new ArrayList<>();
  private final List<WeakReference<Entry<?>>> abandoned = new ArrayList<>();

  /** One abandoned future that is to close the job's result. It must not be collected. */
  private @Nullable Entry<?> closer;

  private int heldAfterPruning;
  private int abandonedAfterPruning;

  /** Completes the future when the job ends, or at once if it has. Any thread may call this. */
  static void watch(BaseJob job, Entry<?> future) {
    if (!Jobs.hasEnded(job)) {
      JobExtras extras = job.extras();
      synchronized (extras) {
        // It is set first, so that a job which ends meanwhile either sees it or is seen to have
        // ended.
        JobFutures futures = extras.futures == null ? new JobFutures() : extras.futures;
        extras.futures = futures;
        if (!Jobs.hasEnded(job)) {
          future.job = job;
          future.waitedIn = job.loop().futures;
          futures.add(future);
          return;
        }
      }
    }
    JobExtras extras = job.extras;
    Share share = extras == null ? null : extras.failureShare;
    if (future.completeAs(job) && share != null) {
      share.resolve();
    }
  }

  /** Completes the futures of an ended job, and returns whether any of them was still waiting. */
  static boolean completeAll(BaseJob job, JobExtras extras) {
    if (extras.futures == null) {
      return false;
    }
    JobFutures futures;
    synchronized (extras) {
      futures = extras.futures;
      extras.futures = null;
    }
    return futures != null && futures.completeAs(job);
  }

  boolean completeAs(BaseJob job) {
    for (WeakReference<Entry<?>> reference : abandoned) {
      Entry<?> future = reference.get();
      if (future != null) {
        held.add(future);
      }
    }
    boolean awaited = false;
    for (Entry<?> future : held) {
      awaited |= !future.isDone();
      try {
        future.completeAs(job);
      } catch (Throwable thrown) { // A future calls the methods of the exception that it is given.
        job.loop().reporter.report(job, thrown);
      }
    }
    return awaited;
  }

  private void add(Entry<?> future) {
    if (held.size() > 2 * heldAfterPruning) {
      held.removeIf(Entry::isDone);
      if (held.size() > FEW) {
        held.removeIf(this::holdsWeakly);
      }
      heldAfterPruning = held.size();
    }
    if (abandoned.size() > abandonedAfterPruning + abandonedAfterPruning / 2) {
      abandoned.removeIf(reference -> reference.get() == null);
      abandonedAfterPruning = abandoned.size();
    }
    held.add(future);
  }

  private boolean holdsWeakly(Entry<?> future) {
    future.isWeak = true; // It is set first, so that a stage which is made meanwhile is seen.
    if (future.isAbandoned()) {
      if (closer == null && Objects.requireNonNull(future.relay).owesAClose()) {
        closer = future;
      }
      return abandoned.add(new WeakReference<>(future));
    }
    future.isWeak = false;
    return false;
  }
}
