package dev.coyield.snapshot;

import dev.coyield.spi.save.SaveProblem;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names under which classes are stored. Finding a class by its name does not initialise it. */
final class ClassNames {
  private static final String BRACKETS = "[]";
  private static final int MOST_DIMENSIONS = 255;
  private static final List<Class<?>> COMMON =
      List.of(
          boolean.class,
          byte.class,
          short.class,
          char.class,
          int.class,
          long.class,
          float.class,
          double.class,
          Object.class,
          String.class);

  private final Map<String, Class<?>> classes = new HashMap<>();
  private final Map<Class<?>, String> names = new HashMap<>();
  private final List<@Nullable ClassLoader> loaders = new ArrayList<>();

  ClassNames(ApiTypes types, Collection<ClassLoader> firstLoaders) {
    classes.putAll(types.classes());
    classes.forEach((name, type) -> names.put(type, name));
    COMMON.forEach(type -> classes.put(type.getName(), type));
    loaders.addAll(firstLoaders);
    loaders.add(Thread.currentThread().getContextClassLoader());
    loaders.add(ClassNames.class.getClassLoader());
  }

  /** Has classes looked for beside a generated one too, which may be a plug-in's. */
  void alsoSearch(@Nullable ClassLoader loader) {
    if (!loaders.contains(loader)) {
      loaders.add(0, loader);
    }
  }

  String nameOf(Class<?> type) {
    return type.isArray()
        ? nameOf(type.getComponentType()) + BRACKETS
        : names.getOrDefault(type, type.getName());
  }

  /** Returns the class of the elements of an array. */
  Class<?> elementNamed(String name) throws SaveProblem {
    int dimensions = 0;
    int end = name.length();
    for (; name.startsWith(BRACKETS, end - BRACKETS.length()); end -= BRACKETS.length()) {
      dimensions++;
    }
    Damage.check(dimensions < MOST_DIMENSIONS, "an array");
    Class<?> type = named(name.substring(0, end));
    for (int i = 0; i < dimensions; i++) {
      type = Array.newInstance(type, 0).getClass();
    }
    return type;
  }

  Object enumConstant(String className, String name) throws SaveProblem {
    Class<?> type = named(className);
    Object[] constants = type.isEnum() ? type.getEnumConstants() : null;
    for (int i = 0; constants != null && i < constants.length; i++) {
      if (((Enum<?>) constants[i]).name().equals(name)) {
        return constants[i];
      }
    }
    throw new SaveProblem(
        "It holds the enum constant "
            + className
            + "."
            + name
            + ", which is gone. Keep that constant for old saves.");
  }

  private Class<?> named(String name) throws SaveProblem {
    Damage.check(!name.startsWith("["), "the name of a class");
    Class<?> known = classes.get(name);
    String cause = "";
    for (int i = 0; known == null && i < loaders.size(); i++) {
      try {
        known = Class.forName(name, false, loaders.get(i));
        classes.put(name, known);
      } catch (ClassNotFoundException absent) {
        // The next loader may have it.
      } catch (LinkageError broken) {
        cause = " (" + broken + ")";
      }
    }
    if (known == null) {
      throw new SaveProblem(
          "It needs the class "
              + name
              + ", which cannot be found"
              + cause
              + ". Keep that class under its old name, also in a shrinker's rules.");
    }
    return known;
  }
}
