package dev.coyield.snapshot;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes the contents out of what a script can make, and puts them back: arrays, a {@link
 * StringBuilder} and the JDK's common collections.
 *
 * <p>The contents are the elements, or each key followed by its value. Those of a text are one
 * string, and those of an array of primitives one copy of it.
 */
final class Containers {
  static final String ARRAY = "array";
  private static final String BY_ACCESS = "LinkedHashMap.byAccess";

  /** The kinds are stored. */
  private static final Map<Class<?>, String> KINDS =
      Map.of(
          StringBuilder.class, "StringBuilder",
          ArrayList.class, "ArrayList",
          LinkedList.class, "LinkedList",
          ArrayDeque.class, "ArrayDeque",
          HashSet.class, "HashSet",
          LinkedHashSet.class, "LinkedHashSet",
          TreeSet.class, "TreeSet",
          HashMap.class, "HashMap",
          LinkedHashMap.class, "LinkedHashMap",
          TreeMap.class, "TreeMap");

  private Containers() {}

  static boolean includes(Class<?> type) {
    return type.isArray() || KINDS.containsKey(type);
  }

  static String kindOf(Object container) {
    return container instanceof LinkedHashMap<?, ?> map && isOrderedByAccess(map)
        ? BY_ACCESS
        : KINDS.getOrDefault(container.getClass(), ARRAY);
  }

  /**
   * A map does not tell, so this tries it on a clone. It takes a {@code HashMap}, because R8 turns
   * a call of the subclass's {@code clone} into one of {@code Object}'s, which is protected.
   */
  @SuppressWarnings({"unchecked", "NonApiType"}) // The clone is emptied first.
  private static boolean isOrderedByAccess(HashMap<?, ?> map) {
    Map<String, String> probe = (Map<String, String>) map.clone();
    probe.clear();
    probe.put("first", "");
    probe.put("second", "");
    probe.put("first", "");
    return probe.keySet().iterator().next().equals("second");
  }

  /** Returns an empty one of a kind other than an array, or null if there is no such kind. */
  @SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder"}) // It is what the script chose.
  static @Nullable Object create(String kind) {
    return switch (kind) {
      case "StringBuilder" -> new StringBuilder();
      case "ArrayList" -> new ArrayList<>();
      case "LinkedList" -> new LinkedList<>();
      case "ArrayDeque" -> new ArrayDeque<>();
      case "HashSet" -> new HashSet<>();
      case "LinkedHashSet" -> new LinkedHashSet<>();
      case "TreeSet" -> new TreeSet<>();
      case "HashMap" -> new HashMap<>();
      case "LinkedHashMap" -> new LinkedHashMap<>();
      case BY_ACCESS -> new LinkedHashMap<>(16, 0.75f, true);
      case "TreeMap" -> new TreeMap<>();
      default -> null;
    };
  }

  /** Under TeaVM, reflection makes arrays of primitives that are not of the usual kind. */
  static Object newArray(Class<?> element, int length) {
    return switch (element.isPrimitive() ? element.getName() : "") {
      case "boolean" -> new boolean[length];
      case "byte" -> new byte[length];
      case "short" -> new short[length];
      case "char" -> new char[length];
      case "int" -> new int[length];
      case "long" -> new long[length];
      case "float" -> new float[length];
      case "double" -> new double[length];
      default -> Array.newInstance(element, length);
    };
  }

  /** Returns 1 if each value of this kind is a key, 2 if every other one is, and else 0. */
  static int keyStepOf(@Nullable Object kind) {
    String name = String.valueOf(kind);
    return name.contains("Map") ? 2 : name.contains("Set") ? 1 : 0;
  }

  static boolean hasComparator(Object container) {
    return (container instanceof SortedSet<?> set && set.comparator() != null)
        || (container instanceof SortedMap<?, ?> map && map.comparator() != null);
  }

  static boolean isPrimitiveArray(@Nullable Object value) {
    return value != null && value.getClass().isArray() && !(value instanceof Object[]);
  }

  /** Returns the contents in a new array. It also takes any other collection or map. */
  static @Nullable Object[] contentsOf(Object container) {
    if (container instanceof Object[] array) {
      return Arrays.copyOf(array, array.length, Object[].class);
    } else if (container instanceof Collection<?> collection) {
      return collection.toArray(new Object[0]);
    } else if (container instanceof Map<?, ?> map) {
      Object[] contents = new Object[2 * map.size()];
      int i = 0;
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        contents[i++] = entry.getKey();
        contents[i++] = entry.getValue();
      }
      return contents;
    } else if (container instanceof StringBuilder text) {
      return new Object[] {text.toString()};
    }
    int length = Array.getLength(container);
    Object copy = newArray(container.getClass().getComponentType(), length);
    System.arraycopy(container, 0, copy, 0, length);
    return new Object[] {copy};
  }

  /** Returns the boxed elements of an array of primitives. */
  static @Nullable Object[] boxesOf(Object array) {
    Object[] boxes = new Object[Array.getLength(array)];
    Arrays.setAll(boxes, i -> Array.get(array, i));
    return boxes;
  }

  /** Tells whether contents that have been read have the shape that {@link #fill} needs. */
  static boolean fit(Object container, @Nullable Object[] contents) {
    if (container instanceof Object[] array) {
      Class<?> element = array.getClass().getComponentType();
      for (Object value : contents) {
        if (value != null && !element.isInstance(value)) {
          return false;
        }
      }
      return array.length == contents.length;
    } else if (container instanceof Collection || container instanceof Map) {
      return container instanceof Collection || contents.length % 2 == 0;
    }
    Object only = contents.length == 1 ? contents[0] : null;
    return container instanceof StringBuilder
        ? only instanceof String
        : only != null
            && only.getClass() == container.getClass()
            && Array.getLength(only) == Array.getLength(container);
  }

  /** Undoes {@link #contentsOf}. It runs the keys' own methods, which may throw. */
  @SuppressWarnings({"unchecked", "NullAway"}) // They are the contents that it had.
  static void fill(Object container, @Nullable Object[] contents) {
    if (container instanceof Object[] array) {
      System.arraycopy(contents, 0, array, 0, contents.length);
    } else if (container instanceof List<?> list && list.size() == contents.length) {
      // This keeps a sublist of it in working order.
      ListIterator<Object> place = ((List<Object>) list).listIterator();
      for (Object value : contents) {
        place.next();
        place.set(value);
      }
    } else if (container instanceof Collection<?> collection) {
      collection.clear();
      ((Collection<Object>) collection).addAll(Arrays.asList(contents));
    } else if (container instanceof Map<?, ?> map) {
      map.clear();
      for (int i = 0; i < contents.length; i += 2) {
        ((Map<Object, Object>) map).put(contents[i], contents[i + 1]);
      }
    } else if (container instanceof StringBuilder text) {
      text.setLength(0);
      text.append((String) contents[0]);
    } else {
      System.arraycopy(contents[0], 0, container, 0, Array.getLength(container));
    }
  }
}
