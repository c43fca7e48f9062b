package dev.coyield;

import dev.coyield.engine.Requests;
import dev.coyield.spi.Origin;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** {@link Channel#receive}. */
final class ReceiveRoutine<T extends @Nullable Object> extends BuiltIn<T> {
  private static final Origin ORIGIN = originOf(Channel.class, "receive");

  /** Whether the channel keeps an item for it. */
  boolean hasPromise;

  private final Channel<T> channel;

  ReceiveRoutine(Channel<T> channel) {
    this.channel = channel;
  }

  @Override
  protected int resume(int at) {
    dropPromise();
    if (channel.size() > channel.promised) {
      return finish(channel.take());
    }
    if (channel.closed) {
      throw new NoSuchElementException("The channel is closed and empty.");
    }
    Requests.queue(fiber(), channel.receivers());
    channel.noteReceivers();
    return 1;
  }

  @Override
  protected void release() {
    if (dropPromise()) { // It was stopped, so the item is the next receiver's.
      channel.promiseItem();
    }
    channel.noteReceivers();
  }

  private boolean dropPromise() {
    if (!hasPromise) {
      return false;
    }
    hasPromise = false;
    channel.promised--;
    return true;
  }

  @Override
  Routine<T> again() {
    return new ReceiveRoutine<>(channel);
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }
}
