package dev.coyield;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Claim;
import dev.coyield.engine.Fiber;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An item that a part has received. If it reaches no routine, it goes back to its channel. */
final class TakenItem<T extends @Nullable Object> extends Claim {
  static final String TAG = "claim.item";

  private Channel<T> channel;
  T item;

  /** Its place among the items that have left the channel, which gives their order on return. */
  long rank;

  TakenItem(Channel<T> channel, T item, long rank) {
    this.channel = channel;
    this.item = item;
    this.rank = rank;
  }

  @Override
  protected @Nullable Object taken(Fiber fiber) {
    return item;
  }

  @Override
  protected @Nullable Object value() {
    return item;
  }

  @Override
  protected void giveBack(BaseJob holder) {
    channel.putBack(this);
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    return new @Nullable Object[] {channel, item, rank};
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the values that were saved.
  public void load(@Nullable Object[] values) {
    channel = (Channel<T>) Objects.requireNonNull(values[0]);
    item = (T) values[1];
    rank = (Long) values[2];
    channel.nextRank = Math.max(channel.nextRank, rank + 1);
  }
}
