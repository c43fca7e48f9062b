package dev.coyield;

import dev.coyield.spi.machine.Machines;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@link Routine#byName}: picks an overload by the classes of the arguments, and calls it. */
final class MethodLookup {
  /** Each of these widens to those after it. */
  private static final List<Class<?>> NUMBERS =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

  private MethodLookup() {}

  static Routine<?> call(Object target, String name, @Nullable Object[] args) {
    Objects.requireNonNull(target, "target");
    Objects.requireNonNull(name, "method");
    Objects.requireNonNull(args, "args is null. To pass one null, cast it to Object.");
    Class<?> type = target instanceof Class<?> given ? given : target.getClass();
    Collection<Method> methods = routineMethods(type, target instanceof Class);
    for (boolean spread : new boolean[] {false, true}) {
      List<Method> fitting =
          methods.stream()
              .filter(method -> method.getName().equals(name) && accepts(method, args, spread))
              .collect(Collectors.toList());
      if (!fitting.isEmpty()) {
        Method method = mostSpecific(fitting, args.length, spread);
        return invoke(method, target, spread ? packVarargs(method, args) : args);
      }
    }
    String given =
        Arrays.stream(args)
            .map(arg -> arg == null ? "null" : arg.getClass().getSimpleName())
            .collect(Collectors.joining(", ", name + "(", ")"));
    throw new IllegalArgumentException(
        type.getName()
            + " has no method "
            + given
            + " that returns a Routine. It has: "
            + (methods.isEmpty() ? "none" : list(methods))
            + ".");
  }

  /** Those of the class and its supertypes, without those that are overridden or hidden. */
  private static Collection<Method> routineMethods(Class<?> type, boolean onlyStatic) {
    List<Method> declared = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      declared.addAll(Arrays.asList(owner.getDeclaredMethods()));
    }
    declared.addAll(Arrays.asList(type.getMethods()));
    Map<List<Object>, Method> methods = new LinkedHashMap<>();
    for (Method method : declared) {
      if (Routine.class.isAssignableFrom(method.getReturnType())
          && !method.isSynthetic()
          && (!onlyStatic || Modifier.isStatic(method.getModifiers()))) {
        methods.putIfAbsent(List.of(method.getName(), List.of(method.getParameterTypes())), method);
      }
    }
    return methods.values();
  }

  private static boolean accepts(Method method, @Nullable Object[] args, boolean spread) {
    int count = method.getParameterCount();
    if (spread ? !method.isVarArgs() || args.length < count - 1 : args.length != count) {
      return false;
    }
    for (int i = 0; i < args.length; i++) {
      Class<?> parameter = parameter(method, i, spread);
      Object arg = args[i];
      if (arg == null ? parameter.isPrimitive() : !fits(unboxed(arg.getClass()), parameter)) {
        return false;
      }
    }
    return true;
  }

  private static Method mostSpecific(List<Method> methods, int arity, boolean spread) {
    for (Method best : methods) {
      if (methods.stream().allMatch(other -> isAsSpecific(best, other, arity, spread))) {
        return best;
      }
    }
    throw new IllegalArgumentException("The arguments fit each of " + list(methods) + ".");
  }

  private static boolean isAsSpecific(Method method, Method other, int arity, boolean spread) {
    return IntStream.range(0, arity)
        .allMatch(i -> fits(parameter(method, i, spread), parameter(other, i, spread)));
  }

  private static Class<?> parameter(Method method, int index, boolean spread) {
    Class<?>[] types = method.getParameterTypes();
    int last = types.length - 1;
    return spread && index >= last ? types[last].getComponentType() : types[index];
  }

  /** Whether a value can be passed as it is, boxed or widened. */
  private static boolean fits(Class<?> from, Class<?> to) {
    if (from == to || to.isAssignableFrom(MethodType.methodType(from).wrap().returnType())) {
      return true;
    }
    int rank = NUMBERS.indexOf(from == char.class ? int.class : from);
    return rank >= 0 && NUMBERS.indexOf(to) >= rank;
  }

  private static Class<?> unboxed(Class<?> type) {
    return MethodType.methodType(type).unwrap().returnType();
  }

  private static @Nullable Object[] packVarargs(Method method, @Nullable Object[] args) {
    int last = method.getParameterCount() - 1;
    Object rest = Array.newInstance(parameter(method, last, true), args.length - last);
    for (int i = last; i < args.length; i++) {
      Array.set(rest, i - last, args[i]);
    }
    Object[] packed = Arrays.copyOf(args, last + 1, Object[].class);
    packed[last] = rest;
    return packed;
  }

  private static Routine<?> invoke(Method method, Object target, @Nullable Object[] args) {
    try {
      makeAccessible(method);
      if (method.invoke(target, args) instanceof Routine<?> routine) {
        return routine;
      }
      throw new IllegalArgumentException(method + " returned null, not a Routine.");
    } catch (InvocationTargetException e) {
      throw Machines.rethrow(Objects.requireNonNull(e.getCause()));
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(
          method + " cannot be reached. Open its package to the module dev.coyield.", e);
    }
  }

  /** As {@code trySetAccessible}, which Android lacks. */
  private static void makeAccessible(Method method) {
    try {
      method.setAccessible(true);
    } catch (RuntimeException closed) {
      // The method may be public. If it is not, calling it fails with a better message.
    }
  }

  private static String list(Collection<Method> methods) {
    return methods.stream()
        .map(
            method ->
                Arrays.stream(method.getParameterTypes())
                    .map(Class::getSimpleName)
                    .collect(Collectors.joining(", ", method.getName() + "(", ")")))
        .sorted()
        .collect(Collectors.joining(", "));
  }
}
