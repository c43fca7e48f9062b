package dev.coyield.processor;

import com.sun.source.util.Trees;
import javax.annotation.processing.ProcessingEnvironment;
import org.jspecify.annotations.Nullable;

/** Finds javac's own processing environment under the wrappers of build tools. */
final class Environments {
  private static final int MAX_WRAPPERS = 8;

  private Environments() {}

  /** Returns javac's environment, or null if the compiler is another one. */
  static @Nullable ProcessingEnvironment unwrap(ProcessingEnvironment wrapped) {
    ProcessingEnvironment environment = wrapped;
    for (int i = 0; i < MAX_WRAPPERS && environment != null; i++) {
      if (isJavac(environment)) {
        return environment;
      }
      ProcessingEnvironment inner = fromIntelliJ(environment);
      environment = inner != null ? inner : fromDelegateField(environment);
    }
    return null;
  }

  private static boolean isJavac(ProcessingEnvironment environment) {
    try {
      Trees.instance(environment);
      return true;
    } catch (IllegalArgumentException | NoClassDefFoundError notJavac) {
      return false;
    }
  }

  private static @Nullable ProcessingEnvironment fromIntelliJ(ProcessingEnvironment environment) {
    try {
      Object inner =
          Class.forName(
                  "org.jetbrains.jps.javac.APIWrappers",
                  true,
                  environment.getClass().getClassLoader())
              .getMethod("unwrap", Class.class, Object.class)
              .invoke(null, ProcessingEnvironment.class, environment);
      return inner != environment && inner instanceof ProcessingEnvironment found ? found : null;
    } catch (ReflectiveOperationException notIntelliJ) {
      return null;
    }
  }

  /** Gradle's wrapper, among others, keeps what it wraps in a field of this name. */
  private static @Nullable ProcessingEnvironment fromDelegateField(
      ProcessingEnvironment environment) {
    try {
      java.lang.reflect.Field field = environment.getClass().getDeclaredField("delegate");
      return field.trySetAccessible()
              && field.get(environment) instanceof ProcessingEnvironment found
          ? found
          : null;
    } catch (ReflectiveOperationException noWrapper) {
      return null;
    }
  }
}
