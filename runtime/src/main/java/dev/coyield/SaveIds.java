package dev.coyield;

import dev.coyield.snapshot.Ids;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says how {@link Snapshot#toBytes} writes your objects, and how {@link Snapshot#fromBytes} gets
 * them back: by an id, or as a copy. Nothing that it does not list is copied in silence.
 *
 * <pre>{@code
 * SaveIds ids = new SaveIds()
 *     .put("world", world)
 *     .putAll(Npc.class, Npc::name, world::npc)
 *     .byValue(Spot.class);
 * }</pre>
 *
 * <p>To load, make one in the same way for the loaded world. A save knows the classes that are
 * given to {@link #putAll} and {@code byValue} by name, so a shrinker must keep those names.
 */
public final class SaveIds {
  final Ids ids = new Ids();

  /** Creates one that lists nothing. */
  public SaveIds() {}

  /**
   * Has that very object saved as its id. An object may have several ids, and is written with the
   * first. A boxed primitive is always written as its value.
   *
   * @return this
   * @throws IllegalArgumentException if the id stands for another object
   */
  public SaveIds put(String id, Object object) {
    ids.put(Objects.requireNonNull(id, "id"), Objects.requireNonNull(object, "object"));
    return this;
  }

  /**
   * Has every instance of a class saved as its id.
   *
   * @param toId gives an object's id, or null if it has none
   * @param fromId gives the loaded world's object. If it gives null or throws, the jobs that hold
   *     the id do not fit.
   * @return this
   * @throws IllegalArgumentException if the class has been given to this method before
   */
  public <T> SaveIds putAll(
      Class<T> type, Function<T, @Nullable String> toId, Function<String, @Nullable T> fromId) {
    Objects.requireNonNull(toId, "toId");
    Objects.requireNonNull(fromId, "fromId");
    ids.add(new Ids.Naming(type, object -> toId.apply(type.cast(object)), fromId::apply));
    return this;
  }

  /**
   * Has the instances of a class saved as copies.
   *
   * @param toParts takes one apart, into values that can be written themselves
   * @param fromParts makes a copy. If it throws, the jobs that hold the copy do not fit.
   * @return this
   * @throws IllegalArgumentException if the class has been given to {@code byValue} before
   */
  public <T> SaveIds byValue(
      Class<T> type, Function<T, List<?>> toParts, Function<List<?>, T> fromParts) {
    Objects.requireNonNull(toParts, "toParts");
    Objects.requireNonNull(fromParts, "fromParts");
    ids.add(
        new Ids.Copying(type, null, object -> toParts.apply(type.cast(object)), fromParts::apply));
    return this;
  }

  /**
   * Has a record saved as a copy, by the names of its components. It also takes the class of an
   * array, {@code StringBuilder}, {@code ArrayList}, {@code LinkedList}, {@code ArrayDeque}, and
   * the hashed, linked and tree kinds of set and map.
   *
   * @return this
   * @throws IllegalArgumentException for any other class, and for a record that this build or
   *     module does not let reflection read
   */
  public SaveIds byValue(Class<?> type) {
    ids.copy(type);
    return this;
  }
}
