package dev.coyield;

import dev.coyield.engine.Part;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Routines;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.WaitQueue;
import dev.coyield.spi.generator.Cursor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@link Channel#receive}. */
final class ReceiveRoutine<T extends @Nullable Object> extends BuiltIn<T> {

  /** Whether the channel kept an item for it when it was saved. */
  private boolean hadPromise;

  private Channel<T> channel;

  private final Kind kind;

  ReceiveRoutine(Kind kind, Channel<T> channel) {
    this.kind = kind;
    this.channel = channel;
  }

  @Override
  protected int resume(int at) throws Throwable {

    if (channel.size() > channel.promised) {
      // Only what a part receives can get lost on its way to a routine.
      return finish(
          fiber() instanceof Part && kind == Kind.RECEIVE
              ? channel.takeOnApproval()
              : channel.take(0));
    } else if (channel.cause != null) {
      throw channel.cause;
    } else if (channel.closed && kind == Kind.NEXT_ITEM) {
      return finish(Cursor.END);
    } else if (channel.closed) {
      throw new ChannelClosedException("The channel is closed and empty.");
    }
    channel.receivers().park(fiber());
    if (channel.subscription != null) {
      channel.subscription.setAwaited(true);
    }
    return 1;
  }

  @Override
  protected void release() {
    channel.noteReceivers();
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
    boolean hasPromise = Routines.isOnFiber(this) && Requests.outcomeOf(fiber()) instanceof Promise;
    return new @Nullable Object[] {channel, hasPromise};
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the values that were saved.
  void setValues(@Nullable Object[] values) {
    channel = (Channel<T>) Objects.requireNonNull(values[0]);
    hadPromise = (Boolean) values[1];
  }

  @Override
  public Stateful dismantle() {
    return new ChannelContents<>(channel);
  }

  @Override
  public WaitQueue queue() {
    return channel.receivers();
  }

  @Override
  public void restored() {
    if (hadPromise) {
      Requests.setOutcome(fiber(), channel.promise());
    }
  }
}
