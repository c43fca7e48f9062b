package dev.coyield;

import dev.coyield.engine.Requests;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.WaitQueue;
import dev.coyield.spi.generator.Cursor;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@link Channel#receive}. */
final class ReceiveRoutine<T extends @Nullable Object> extends BuiltIn<T> {

  /** Whether the channel keeps an item for it. */
  boolean hasPromise;

  private Channel<T> channel;

  private final Kind kind;

  ReceiveRoutine(Kind kind, Channel<T> channel) {
    this.kind = kind;
    this.channel = channel;
  }

  @Override
  protected int resume(int at) {
    dropPromise();
    if (channel.size() > channel.promised) {
      return finish(channel.take());
    }
    if (channel.closed && kind == Kind.NEXT_ITEM) {
      return finish(Cursor.END);
    } else if (channel.closed) {
      throw new NoSuchElementException("The channel is closed and empty.");
    }
    Requests.queue(fiber(), channel.receivers());
    if (channel.subscription != null) {
      channel.subscription.setAwaited(true);
    }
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
    return new ReceiveRoutine<>(kind, channel);
  }

  @Override
  Kind kind() {
    return kind;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {channel, hasPromise};
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the values that were saved.
  void setValues(@Nullable Object[] values) {
    channel = (Channel<T>) Objects.requireNonNull(values[0]);
    hasPromise = (Boolean) values[1];
  }

  @Override
  public Stateful dismantle() {
    dropPromise();
    return new ChannelContents<>(channel);
  }

  @Override
  public WaitQueue queue() {
    return channel.receivers();
  }

  @Override
  public void restored() {
    channel.promised += hasPromise ? 1 : 0;
  }
}
