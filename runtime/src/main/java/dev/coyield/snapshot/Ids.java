package dev.coyield.snapshot;

import dev.coyield.spi.save.SaveProblem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the user has said about the objects in a save: which have ids, and which are copied. */
public final class Ids {
  /** Gives an id to every instance of a class. */
  public record Naming(
      Class<?> type,
      Function<Object, @Nullable String> toId,
      Function<String, @Nullable Object> fromId) {}

  /**
   * Takes the instances of a class apart, and makes copies.
   *
   * @param names those of a record's components, and null if only the parts' order counts
   */
  public record Copying(
      Class<?> type,
      @Nullable List<String> names,
      Function<Object, List<?>> toParts,
      Function<List<?>, Object> fromParts) {}

  private final Map<String, Object> objects = new HashMap<>();
  private final IdentityHashMap<Object, String> ids = new IdentityHashMap<>();

  // These two are by the name of the class.
  private final Map<String, Naming> namings = new LinkedHashMap<>();
  private final Map<String, Copying> copyings = new LinkedHashMap<>();

  private final Set<Class<?>> copiedContainers = new HashSet<>();
  private final Set<Class<?>> classes = new LinkedHashSet<>();

  public void put(String id, Object object) {
    Object other = objects.putIfAbsent(id, object);
    if (other != null && other != object) {
      throw new IllegalArgumentException(
          "The id '"
              + id
              + "' already stands for a "
              + other.getClass().getName()
              + ". Give each object an id of its own.");
    }
    ids.putIfAbsent(object, id);
    classes.add(object.getClass());
  }

  public void add(Naming naming) {
    checkIsNew(namings.putIfAbsent(naming.type().getName(), naming), naming.type(), "putAll");
  }

  public void add(Copying copying) {
    checkIsNew(copyings.putIfAbsent(copying.type().getName(), copying), copying.type(), "byValue");
  }

  /** Has a record, an array or a common collection copied. */
  public void copy(Class<?> type) {
    if (Containers.includes(type)) {
      copiedContainers.add(type);
    } else {
      add(Records.copyingOf(type));
    }
  }

  private void checkIsNew(@Nullable Object earlier, Class<?> type, String method) {
    if (earlier != null) {
      throw new IllegalArgumentException(
          type.getName() + " has been given to " + method + " before. List each class once.");
    }
    classes.add(type);
  }

  @Nullable String idOf(Object object) {
    return ids.get(object);
  }

  /** Whether a string may have an id. A box never has: it may stand for a primitive. */
  boolean includeStrings() {
    return classes.contains(String.class);
  }

  /** Returns the naming of this very class, or else the first for one of its supertypes. */
  @Nullable Naming namingOf(Class<?> type) {
    return find(namings, Naming::type, type);
  }

  @Nullable Copying copyingOf(Class<?> type) {
    return find(copyings, Copying::type, type);
  }

  private static <T> @Nullable T find(
      Map<String, T> byName, Function<T, Class<?>> typeOf, Class<?> type) {
    T exact = byName.get(type.getName());
    if (exact != null && typeOf.apply(exact) == type) {
      return exact;
    }
    for (T each : byName.values()) {
      if (typeOf.apply(each).isAssignableFrom(type)) {
        return each;
      }
    }
    return null;
  }

  boolean copiesContainer(Class<?> type) {
    return copiedContainers.contains(type);
  }

  /** Returns the class loaders of the user's classes. */
  List<ClassLoader> loaders() {
    List<ClassLoader> loaders = new ArrayList<>();
    for (Class<?> type : classes) {
      ClassLoader loader = type.getClassLoader();
      if (loader != null && !loaders.contains(loader)) {
        loaders.add(loader);
      }
    }
    return loaders;
  }

  /** Returns the object for an id, which came from {@code put} if it has no class. */
  Object objectOf(@Nullable String className, String id) throws SaveProblem {
    Object object;
    if (className == null) {
      object = objects.get(id);
    } else {
      Naming naming = namings.get(className);
      try {
        object = naming == null ? null : naming.fromId().apply(id);
      } catch (RuntimeException thrown) {
        throw noObject(className, id, "makes its function throw " + thrown);
      }
    }
    if (object == null) {
      throw noObject(className, id, "stands for no object");
    }
    return object;
  }

  private static SaveProblem noObject(@Nullable String className, String id, String outcome) {
    return new SaveProblem(
        "It holds the id '"
            + id
            + (className == null ? "'" : "' of a " + className)
            + ", which "
            + outcome
            + ". Give the SaveIds an object for that id.");
  }

  /** Makes a copy from its parts, which have these names if it was saved as a record. */
  Object copyOf(String className, @Nullable List<String> names, List<?> parts) throws SaveProblem {
    Copying copying = copyings.get(className);
    if (copying == null) {
      throw noCopy(className, "is not in the SaveIds. List it there with byValue");
    }
    List<String> wanted = copying.names();
    List<?> ordered = parts;
    if (wanted != null) {
      if (names == null || names.size() != wanted.size() || !names.containsAll(wanted)) {
        throw noCopy(
            className,
            "was saved with the components "
                + (names == null ? "unnamed" : names)
                + ", and now has "
                + wanted
                + ". Give byValue two functions that take the old parts too");
      }
      List<Object> sorted = new ArrayList<>();
      for (String name : wanted) {
        sorted.add(parts.get(names.indexOf(name)));
      }
      ordered = sorted;
    }
    Object copy;
    try {
      copy = copying.fromParts().apply(ordered);
    } catch (RuntimeException thrown) {
      throw noCopy(
          className,
          "cannot be made of its parts: " + thrown + ". Make byValue take the old parts");
    }
    if (copy == null) {
      throw noCopy(className, "is made as null. Have the function of byValue return an object");
    }
    return copy;
  }

  private static SaveProblem noCopy(String className, String reason) {
    return new SaveProblem("It holds a " + className + ", which " + reason + ".");
  }
}
