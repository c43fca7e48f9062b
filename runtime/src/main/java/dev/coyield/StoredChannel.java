package dev.coyield;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a serialiser writes of a channel that listens or has a cause: its signal, its rank there,
 * its cause and its queue. It is a collection, because Kryo calls the methods of nothing else.
 *
 * <p>Once it has been read it has to listen, but it cannot reach its channel. So a stand-in listens
 * and fills the queue, until the channel is first used. Its name is stored.
 */
final class StoredChannel extends AbstractCollection<@Nullable Object> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SIZE = 4;

  /** Its channel or the stand-in. It is null while it is being read. */
  private transient @Nullable Channel<?> channel;

  private transient @Nullable List<@Nullable Object> read;

  StoredChannel(Channel<?> channel) {
    this.channel = channel;
  }

  /** For Kryo, which then adds the elements. */
  StoredChannel() {}

  /** Returns the stand-in. */
  Channel<?> handOverTo(Channel<?> owner) {
    Channel<?> standIn = Objects.requireNonNull(channel);
    channel = owner;
    return standIn;
  }

  @Override
  public int size() {
    return SIZE;
  }

  @Override
  public Iterator<@Nullable Object> iterator() {
    Channel<?> source = Objects.requireNonNull(channel);
    Listeners.Entry<?> heard = source.subscription;
    Object[] elements = {
      heard == null ? null : heard.signal,
      heard == null ? 0L : heard.rank,
      source.cause,
      source.queue()
    };
    return Arrays.asList(elements).iterator();
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the elements that were written.
  public boolean add(@Nullable Object element) {
    if (read == null) {
      read = new ArrayList<>();
    }
    read.add(element);
    if (read.size() == SIZE) {
      channel = Channel.standIn((ArrayDeque<Object>) read.get(3), (Throwable) read.get(2));
      if (read.get(0) instanceof Signal<?> signal) {
        channel.listenTo(signal, (Long) read.get(1));
      }
      read = null;
    }
    return true;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    for (Object element : this) {
      out.writeObject(element);
    }
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    for (int i = 0; i < SIZE; i++) {
      add(in.readObject());
    }
  }
}
