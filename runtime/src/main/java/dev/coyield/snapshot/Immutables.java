package dev.coyield.snapshot;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows and makes {@link Optional}s, and what {@code List.of} and its like give. */
final class Immutables {
  /** Each platform has classes of its own for these, so they are learnt from samples. */
  private static final Map<Class<?>, Tag> TAGS = new HashMap<>();

  static {
    learn(Tag.OPTIONAL, Optional.empty());
    learn(Tag.LIST, List.of(), List.of(1), List.of(1, 2), List.of(1, 2, 3), listOf(1, 2, 3));
    learn(Tag.SET, Set.of(), Set.of(1), Set.of(1, 2), Set.of(1, 2, 3));
    learn(Tag.MAP, Map.of(), Map.of(1, 1), Map.of(1, 1, 2, 2), Map.of(1, 1, 2, 2, 3, 3));
  }

  private Immutables() {}

  private static void learn(Tag tag, Object... samples) {
    for (Object sample : samples) {
      TAGS.put(sample.getClass(), tag);
    }
  }

  /** Returns null for any other value. */
  static @Nullable Tag tagOf(Object value) {
    return TAGS.get(value.getClass());
  }

  static @Nullable Object[] valuesOf(Object immutable) {
    if (immutable instanceof Optional<?> optional) {
      return optional.isPresent() ? new Object[] {optional.get()} : Item.NO_VALUES;
    }
    return Containers.contentsOf(immutable);
  }

  /** Undoes {@link #valuesOf}. A null, or a key that comes twice, makes it throw. */
  @SuppressWarnings("NullAway")
  static Object make(Tag tag, @Nullable Object[] values) {
    return switch (tag) {
      case OPTIONAL -> values.length == 0 ? Optional.empty() : Optional.of(values[0]);
      case LIST -> listOf(values);
      case SET -> values.length == 1 ? Set.of(values[0]) : Set.of(values);
      default -> values.length == 2 ? Map.of(values[0], values[1]) : mapOf(values);
    };
  }

  @SuppressWarnings("NullAway")
  private static Map<?, ?> mapOf(@Nullable Object[] values) {
    Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[values.length / 2];
    Arrays.setAll(entries, i -> Map.entry(values[2 * i], values[2 * i + 1]));
    return Map.ofEntries(entries);
  }

  /**
   * Makes the list that {@code Stream.toList} does, which unlike {@code List.of} can hold null and
   * be asked for it. Android has that method only from API level 34.
   */
  private static Object listOf(@Nullable Object... values) {
    try {
      return Stream.class.getMethod("toList").invoke(Arrays.stream(values));
    } catch (ReflectiveOperationException absent) {
      List<Object> list = Arrays.asList(values.clone());
      return list.contains(null) ? Collections.unmodifiableList(list) : List.copyOf(list);
    }
  }
}
