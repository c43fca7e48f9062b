package dev.coyield;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Claim;
import dev.coyield.engine.Fiber;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a woken receiver has: the channel keeps an item for it, or for the next if it is stopped.
 */
final class Promise extends Claim {
  static final String TAG = "claim.promise";

  private Channel<?> channel;

  Promise(Channel<?> channel) {
    this.channel = channel;
  }

  @Override
  protected @Nullable Object taken(Fiber fiber) {
    channel.promised--;
    return null;
  }

  @Override
  protected void giveBack(BaseJob holder) {
    channel.promised--;
    channel.promiseItem();
  }

  @Override
  protected void dismantled() {
    channel.promised--;
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    return new @Nullable Object[] {channel};
  }

  @Override
  public void load(@Nullable Object[] values) {
    channel = (Channel<?>) Objects.requireNonNull(values[0]);
  }
}
