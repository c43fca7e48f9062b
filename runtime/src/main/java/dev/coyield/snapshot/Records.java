package dev.coyield.snapshot;

import dev.coyield.snapshot.Ids.Copying;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies records by their components. It reflects on the reflection, which Android may lack. */
final class Records {
  private Records() {}

  static Copying copyingOf(Class<?> type) {
    try {
      Object[] components = (Object[]) Class.class.getMethod("getRecordComponents").invoke(type);
      if (components == null) {
        throw cannotCopy(type, "is no record, array or common collection", null);
      }
      List<String> names = new ArrayList<>();
      List<Method> accessors = new ArrayList<>();
      Class<?>[] types = new Class<?>[components.length];
      for (int i = 0; i < components.length; i++) {
        Object component = components[i];
        Method accessor = (Method) component.getClass().getMethod("getAccessor").invoke(component);
        accessor.setAccessible(true);
        names.add(accessor.getName());
        accessors.add(accessor);
        types[i] = accessor.getReturnType();
      }
      Constructor<?> constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return new Copying(
          type, names, value -> partsOf(value, accessors), parts -> make(constructor, parts));
    } catch (IllegalArgumentException refusal) {
      throw refusal;
    } catch (ReflectiveOperationException | RuntimeException closed) {
      throw cannotCopy(type, "cannot be read as a record in this build or module", closed);
    }
  }

  private static IllegalArgumentException cannotCopy(
      Class<?> type, String reason, @Nullable Throwable cause) {
    return new IllegalArgumentException(
        type.getName()
            + " "
            + reason
            + ". Give byValue a function that takes it apart, and one that makes it.",
        cause);
  }

  private static List<?> partsOf(Object value, List<Method> accessors) {
    List<Object> parts = new ArrayList<>();
    try {
      for (Method accessor : accessors) {
        parts.add(accessor.invoke(value));
      }
    } catch (ReflectiveOperationException failed) {
      throw unchecked(failed);
    }
    return parts;
  }

  private static Object make(Constructor<?> constructor, List<?> parts) {
    try {
      return constructor.newInstance(parts.toArray());
    } catch (ReflectiveOperationException failed) {
      throw unchecked(failed);
    }
  }

  private static RuntimeException unchecked(ReflectiveOperationException failed) {
    Throwable cause = failed instanceof InvocationTargetException ? failed.getCause() : failed;
    return cause instanceof RuntimeException thrown ? thrown : new IllegalStateException(cause);
  }
}
