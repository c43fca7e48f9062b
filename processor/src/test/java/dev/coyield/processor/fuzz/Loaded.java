package dev.coyield.processor.fuzz;

import dev.coyield.AsyncGenerator;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;

/** One build of a program, ready to be run. */
final class Loaded {
  private final Method create;

  private final Method coroutine;
  private final Method twin;
  private final Method consume;

  /** The objects of one run. The owner is null if the coroutine is static. */
  record Instance(Object owner, Subject home) {}

  Loaded(Program program, Linkage linkage, ClassLoader loader) throws ReflectiveOperationException {
    // A machine is another class, which must follow its owner and not the default.
    for (String suffix : List.of("", "_Owner")) {
      loader.setClassAssertionStatus(program.binaryName() + suffix, program.seed() % 4 != 0);
    }
    Class<?> top = loader.loadClass(program.binaryName());
    create = top.getMethod("create", Probe.class);
    Object sample = create(new Probe(0, Plan.undisturbed(0))).owner();
    Class<?> owner = sample == null ? top : declarerOf(sample);
    coroutine =
        owner.getDeclaredMethod(
            program.setting().coroutineName(), Probe.class, int.class, String.class, Object.class);
    twin =
        owner.getDeclaredMethod(
            "twin", Blocking.class, Probe.class, int.class, String.class, Object.class);
    consume =
        loader.loadClass(Program.SOURCES).getMethod("consume", Probe.class, AsyncGenerator.class);
    if (!program.kind().isBlock() && hasStep(owner) != (linkage == Linkage.MOVED)) {
      throw new IllegalStateException(
          "The step is in the wrong class for the " + linkage.label() + " build.");
    }
    coroutine.setAccessible(true);
    twin.setAccessible(true);
  }

  /** A moved step has the coroutine's name, and takes the machine and a point. */
  private boolean hasStep(Class<?> owner) {
    return Stream.of(owner.getDeclaredMethods())
        .filter(method -> method.getName().equals(coroutine.getName()))
        .flatMap(method -> Stream.of(method.getParameterTypes()))
        .anyMatch(type -> type.getName().contains("_Coroutines$"));
  }

  /** An interface's instance is of an anonymous class, and so may be an enum constant. */
  private static Class<?> declarerOf(Object owner) {
    Class<?> type = owner.getClass();
    if (!type.isAnonymousClass()) {
      return type;
    }
    return owner instanceof Enum<?> ? type.getSuperclass() : type.getInterfaces()[0];
  }

  Instance create(Probe t) throws ReflectiveOperationException {
    Object[] made = (Object[]) create.invoke(null, t);
    return new Instance(made[0], (Subject) made[1]);
  }

  /** An async generator comes inside the routine that loops over it. */
  Object coroutine(Instance instance, Probe t, int input) throws Throwable {
    Object machine = call(coroutine, instance, t, input, "a", t.object());
    return machine instanceof AsyncGenerator<?> ? consume.invoke(null, t, machine) : machine;
  }

  Object twin(Instance instance, Blocking co, Probe t, int input) throws Throwable {
    return call(twin, instance, co, t, input, "a", t.object());
  }

  private static Object call(Method method, Instance instance, Object... arguments)
      throws Throwable {
    try {
      return method.invoke(instance.owner(), arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
