package dev.coyield;

import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A channel that listens to a signal. The signal holds it weakly unless a receiver waits, so that
 * one which is never closed, as when a rollback drops its job, does not fill up for ever.
 */
final class Subscription<T extends @Nullable Object> {
  final Signal<T> signal;
  private final WeakReference<Channel<T>> channel;

  @SuppressWarnings("UnusedVariable") // It keeps the channel from being collected.
  private @Nullable Channel<T> awaited;

  Subscription(Signal<T> signal, Channel<T> channel) {
    this.signal = signal;
    this.channel = new WeakReference<>(channel);
  }

  void setAwaited(boolean isAwaited) {
    awaited = isAwaited ? channel.get() : null;
  }

  /** Returns false if the channel is gone. */
  boolean addChannelTo(List<Channel<T>> channels) {
    Channel<T> listener = channel.get();
    return listener != null && channels.add(listener);
  }
}
