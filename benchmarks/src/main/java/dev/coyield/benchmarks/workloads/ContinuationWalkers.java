package dev.coyield.benchmarks.workloads;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * A {@link Crowd} on the JDK's internal {@code Continuation}. JDK 17 lacks it, so it is reached
 * through constant method handles, which the JIT turns into direct calls.
 */
public final class ContinuationWalkers {
  private static final MethodHandle CREATE;
  private static final MethodHandle RUN;
  private static final MethodHandle YIELD;

  static {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      Class<?> continuation = Class.forName("jdk.internal.vm.Continuation");
      Class<?> scopeType = Class.forName("jdk.internal.vm.ContinuationScope");
      Object scope = scopeType.getConstructor(String.class).newInstance("walkers");
      CREATE =
          lookup
              .unreflectConstructor(continuation.getConstructor(scopeType, Runnable.class))
              .bindTo(scope);
      RUN =
          lookup
              .unreflect(continuation.getMethod("run"))
              .asType(MethodType.methodType(void.class, Object.class));
      YIELD =
          MethodHandles.dropReturn(
              lookup.unreflect(continuation.getMethod("yield", scopeType)).bindTo(scope));
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("This needs JDK 21, with jdk.internal.vm exported.", missing);
    }
  }

  private ContinuationWalkers() {}

  /** Creates a continuation for each walker. */
  public static Trial start(Crowd crowd) {
    Object[] walkers = new Object[crowd.size()];
    for (int id = 0; id < walkers.length; id++) {
      walkers[id] =
          create(
              BlockingWalkers.walker(
                  crowd.kinds[id], crowd.positions, id, ContinuationWalkers::awaitFrame));
    }
    frame(walkers);
    return crowd.steppedBy(() -> frame(walkers));
  }

  private static Object create(Runnable body) {
    try {
      return CREATE.invoke(body);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static void frame(Object[] walkers) {
    try {
      for (Object walker : walkers) {
        RUN.invokeExact(walker);
      }
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static void awaitFrame() {
    try {
      YIELD.invokeExact();
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }
}
