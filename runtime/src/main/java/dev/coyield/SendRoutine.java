package dev.coyield;

import dev.coyield.engine.Requests;
import dev.coyield.spi.Origin;
import org.jspecify.annotations.Nullable;

/** {@link Channel#send}. */
final class SendRoutine<T extends @Nullable Object> extends BuiltIn<Void> {
  private static final Origin ORIGIN = originOf(Channel.class, "send");

  private final Channel<T> channel;
  private final T item;
  private boolean sent;

  SendRoutine(Channel<T> channel, T item) {
    this.channel = channel;
    this.item = item;
  }

  @Override
  protected int resume(int at) {
    if (sent || channel.offer(item)) {
      return done();
    }
    if (channel.closed) {
      throw new IllegalStateException("The channel is closed, so the item was not sent.");
    }
    Requests.queue(fiber(), channel.senders());
    return 1;
  }

  /** The channel calls this as soon as it has room, whether or not the sender can run. */
  void putItemIn() {
    sent = true;
    channel.add(item);
  }

  @Override
  Routine<Void> again() {
    return new SendRoutine<>(channel, item);
  }

  @Override
  protected Origin origin() {
    return ORIGIN;
  }
}
