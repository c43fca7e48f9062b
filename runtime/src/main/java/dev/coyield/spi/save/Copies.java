package dev.coyield.spi.save;

import dev.coyield.spi.generator.ObjectGenerator;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the loops and {@code yieldAll}s of a saveable coroutine an iterator that can be saved. */
public final class Copies {
  private Copies() {}

  /** Returns a copy of a collection, to be walked once. Any other source, or null, stays. */
  @SuppressWarnings({"unchecked", "NullAway"}) // The caller only reads, and tests for null itself.
  public static <T extends @Nullable Object> Iterable<T> of(
      @Nullable Iterable<? extends T> source) {
    return source instanceof Collection<?> collection
        ? copy(collection, false)
        : (Iterable<T>) source;
  }

  /** The same where the elements are declared as {@code Map.Entry}, so any entry can stand in. */
  @SuppressWarnings({"unchecked", "NullAway"}) // The caller only reads, and tests for null itself.
  public static <T extends @Nullable Object> Iterable<T> ofEntries(
      @Nullable Iterable<? extends T> source) {
    return source instanceof Collection<?> collection
        ? copy(collection, collection instanceof Set)
        : (Iterable<T>) source;
  }

  /**
   * Returns a loop's iterator that is being loaded. If it is a copy that has come from a file, its
   * elements must be of this class.
   */
  public static @Nullable Object holding(Class<?> elementClass, @Nullable Object iterator) {
    if (iterator instanceof CopiedElements<?> copy) {
      copy.expect(elementClass);
    }
    return iterator;
  }

  /** Returns the {@code Iterable} of a generator: each iterator is a copy of this unstarted one. */
  public static <T extends @Nullable Object> Iterable<T> restarting(ObjectGenerator<T> unstarted) {
    return new RestartingGenerator<>((MachineFields) unstarted);
  }

  private static <T extends @Nullable Object> Iterable<T> copy(
      Collection<?> collection, boolean isEntrySet) {
    Object[] elements = collection.toArray();
    if (elements.getClass() != Object[].class) {
      elements = Arrays.copyOf(elements, elements.length, Object[].class);
    }
    for (int i = 0; i < elements.length; i++) {
      if (elements[i] instanceof Map.Entry<?, ?> entry && (isEntrySet || isPartOfAMap(entry))) {
        elements[i] = new EntryCopy(entry.getKey(), entry.getValue());
      }
    }
    CopiedElements<T> iterator = new CopiedElements<>(elements);
    return () -> iterator;
  }

  /** The JDK has two public classes of entries. No program can name, or serialise, the others. */
  private static boolean isPartOfAMap(Map.Entry<?, ?> entry) {
    Class<?> type = entry.getClass();
    return type != AbstractMap.SimpleEntry.class
        && type != AbstractMap.SimpleImmutableEntry.class
        && type.getName().startsWith("java.");
  }
}
