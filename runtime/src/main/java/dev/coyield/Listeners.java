package dev.coyield;

import dev.coyield.engine.RunLoop;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The channels that listen to one signal, in the order in which they began to. */
final class Listeners<T extends @Nullable Object> {
  /**
   * One of the channels. It is held weakly unless a receiver waits, so that one which is never
   * closed, as when a rollback drops its job, does not fill up for ever.
   */
  static final class Entry<T extends @Nullable Object> extends WeakReference<Channel<T>> {
    final Signal<T> signal;

    /** Its place in the order, which a snapshot keeps. */
    final long rank;

    @SuppressWarnings("UnusedVariable") // It keeps the channel from being collected.
    private @Nullable Channel<T> awaited;

    private Entry(Signal<T> signal, Channel<T> channel, long rank) {
      super(channel);
      this.signal = signal;
      this.rank = rank;
    }

    void setAwaited(boolean isAwaited) {
      awaited = isAwaited ? get() : null;
    }

    void cancel() {
      awaited = null;
      clear();
    }
  }

  private final List<Entry<T>> entries = new ArrayList<>();
  long nextRank;
  private boolean isSorted = true;
  private int sizeAfterPruning;

  Entry<T> add(Signal<T> signal, Channel<T> channel, long rank) {
    if (entries.size() > 2 * sizeAfterPruning) {
      prune();
    }
    isSorted &= rank >= nextRank;
    nextRank = Math.max(nextRank, rank + 1);
    Entry<T> entry = new Entry<>(signal, channel, rank);
    entries.add(entry);
    return entry;
  }

  /** As {@link dev.coyield.engine.WaitQueue#prepareToWake}, for each channel's first receiver. */
  @Nullable RunLoop prepareToWake(@Nullable RunLoop known) {
    RunLoop loop = known;
    boolean anyIsGone = false;
    for (int i = 0; i < entries.size(); i++) {
      Channel<T> channel = entries.get(i).get();
      anyIsGone |= channel == null;
      loop = channel == null ? loop : channel.receivers().prepareToWake(false, loop);
    }
    if (anyIsGone) {
      prune();
    }
    return loop;
  }

  void deliver(T value) {
    if (!isSorted) {
      entries.sort(Comparator.comparingLong(entry -> entry.rank));
      isSorted = true;
    }
    for (int i = 0; i < entries.size(); i++) {
      Channel<T> channel = entries.get(i).get();
      if (channel != null) {
        channel.add(value);
      }
    }
  }

  private void prune() {
    entries.removeIf(entry -> entry.get() == null);
    sizeAfterPruning = entries.size();
  }
}
