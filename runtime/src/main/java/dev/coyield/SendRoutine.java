package dev.coyield;

import dev.coyield.engine.WaitQueue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@link Channel#send}. */
final class SendRoutine<T extends @Nullable Object> extends BuiltIn<Void> {

  private Channel<T> channel;
  private T item;
  private boolean sent;

  SendRoutine(Channel<T> channel, T item) {
    this.channel = channel;
    this.item = item;
  }

  @Override
  protected int resume(int at) {
    if (sent || channel.offer(item)) {
      return finish(null);
    }
    if (channel.closed) {
      throw new IllegalStateException("The channel is closed, so the item was not sent.");
    }
    channel.senders().park(fiber());
    return 1;
  }

  /** The channel takes the item as soon as it has room, whether or not the sender can run. */
  @Override
  protected @Nullable Object takeOffer() {
    sent = true;
    return item;
  }

  @Override
  Routine<Void> again() {
    return new SendRoutine<>(channel, item);
  }

  @Override
  Kind kind() {
    return Kind.SEND;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {channel, item, sent};
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the values that were saved.
  void setValues(@Nullable Object[] values) {
    channel = (Channel<T>) Objects.requireNonNull(values[0]);
    item = (T) values[1];
    sent = (Boolean) values[2];
  }

  @Override
  public WaitQueue queue() {
    return channel.senders();
  }
}
