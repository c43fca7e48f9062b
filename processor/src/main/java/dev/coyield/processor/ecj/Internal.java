package dev.coyield.processor.ecj;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object of Eclipse's, whose members are reached by name. */
record Internal(@Nullable Object value) {
  /** Says which of Eclipse's members is not as this adapter expects. */
  static final class Unexpected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unexpected(String what, @Nullable Throwable cause) {
      super(cause == null ? what : what + ": " + cause, cause);
    }
  }

  Internal get(String name) {
    try {
      return new Internal(field(name).get(value));
    } catch (IllegalAccessException e) {
      throw new Unexpected(describe(name), e);
    }
  }

  void set(String name, @Nullable Object to) {
    try {
      field(name).set(value, to);
    } catch (IllegalAccessException | IllegalArgumentException e) {
      throw new Unexpected(describe(name), e);
    }
  }

  Class<?> typeOfField(String name) {
    return field(name).getType();
  }

  Internal call(String name, @Nullable Object... arguments) {
    for (Method method : type().getMethods()) {
      if (method.getName().equals(name) && takes(method, arguments)) {
        try {
          return new Internal(opened(method).invoke(value, arguments));
        } catch (ReflectiveOperationException e) {
          throw new Unexpected(describe(name), e.getCause() == null ? e : e.getCause());
        }
      }
    }
    throw new Unexpected("no method " + describe(name), null);
  }

  /** Makes an object of a class that this one's class loader can see. */
  Internal create(String className, @Nullable Object... arguments) {
    try {
      for (Constructor<?> constructor :
          Class.forName(className, true, type().getClassLoader()).getDeclaredConstructors()) {
        if (takes(constructor, arguments)) {
          return new Internal(opened(constructor).newInstance(arguments));
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new Unexpected(className, e.getCause() == null ? e : e.getCause());
    }
    throw new Unexpected("no such constructor of " + className, null);
  }

  <T> T as(Class<T> type) {
    if (!type.isInstance(value)) {
      throw new Unexpected(value + " is no " + type.getSimpleName(), null);
    }
    return type.cast(value);
  }

  Object object() {
    return as(Object.class);
  }

  boolean isTrue() {
    return as(Boolean.class);
  }

  /** The text of a {@code char[]}, in which ecj keeps names. It is empty for null. */
  String text() {
    return value == null ? "" : new String(as(char[].class));
  }

  /** The elements of an array. Null has none. */
  List<Internal> elements() {
    return value == null ? List.of() : Stream.of(as(Object[].class)).map(Internal::new).toList();
  }

  boolean isA(String simpleName) {
    return classes().stream().anyMatch(type -> type.getSimpleName().equals(simpleName));
  }

  private Field field(String name) {
    return classes().stream()
        .flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(field -> field.getName().equals(name))
        .findFirst()
        .map(Internal::opened)
        .orElseThrow(() -> new Unexpected("no field " + describe(name), null));
  }

  private List<Class<?>> classes() {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> type = type(); type != null; type = type.getSuperclass()) {
      classes.add(type);
    }
    return classes;
  }

  private Class<?> type() {
    return object().getClass();
  }

  private String describe(String member) {
    return type().getSimpleName() + "." + member;
  }

  private static boolean takes(Executable executable, @Nullable Object[] arguments) {
    Class<?>[] types = executable.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length)
            .allMatch(
                i ->
                    arguments[i] == null
                        || types[i].isInstance(arguments[i])
                        || (types[i] == int.class && arguments[i] instanceof Integer));
  }

  private static <T extends AccessibleObject> T opened(T member) {
    member.trySetAccessible();
    return member;
  }
}
