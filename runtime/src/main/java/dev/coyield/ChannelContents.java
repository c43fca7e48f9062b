package dev.coyield;

import dev.coyield.engine.Stateful;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot holds of a channel: its signal and its rank there, whether it is closed or else
 * its cause, its items, and last the claims of any that were put back.
 */
record ChannelContents<T extends @Nullable Object>(Channel<T> channel) implements Stateful {
  private static final int FIRST_ITEM = 3;

  @Override
  public String tag() {
    return "Channel";
  }

  @Override
  public @Nullable Object[] save() {
    List<T> items = channel.items(); // This also completes a channel that has been read.
    Listeners.Entry<T> subscription = channel.subscription;
    List<Object> values = new ArrayList<>();
    values.add(subscription == null ? null : subscription.signal);
    values.add(subscription == null ? 0L : subscription.rank);
    values.add(channel.cause != null ? channel.cause : (Object) channel.closed);
    values.addAll(items);
    if (channel.returned != null) {
      values.addAll(channel.returned);
    }
    return values.toArray();
  }

  @Override
  public boolean fits(@Nullable Object[] values) {
    return values.length >= FIRST_ITEM
        && (values[0] == null || values[0] instanceof Signal)
        && values[1] instanceof Long
        && (values[2] instanceof Boolean || values[2] instanceof Throwable);
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the values that were saved.
  public void load(@Nullable Object[] values) {
    channel.stopListening();
    if (values[0] != null) {
      channel.listenTo((Signal<?>) values[0], (Long) values[1]);
    }
    channel.setCause(values[2] instanceof Throwable cause ? cause : null);
    channel.closed = !Boolean.FALSE.equals(values[2]);
    int end = values.length;
    channel.returned = new ArrayDeque<>();
    while (end > FIRST_ITEM && values[end - 1] instanceof TakenItem) {
      channel.returned.push((TakenItem<T>) values[--end]);
    }
    channel.setItems((List<T>) Arrays.asList(values).subList(FIRST_ITEM, end));
  }

  @Override
  public void settle() {
    channel.settle();
  }
}
