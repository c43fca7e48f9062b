package dev.coyield.processor;

import dev.coyield.processor.ecj.EcjAdapter;
import dev.coyield.processor.ecj.NestedProcessor;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import javax.annotation.processing.ProcessingEnvironment;
import org.jspecify.annotations.Nullable;

/** Starts the adapter for Eclipse's compiler. */
final class UnderEcj {
  private UnderEcj() {}

  /** Returns null, or why coroutines cannot be compiled. */
  static @Nullable String start(ProcessingEnvironment environment) {
    if (!(UnderEcj.class.getClassLoader() instanceof URLClassLoader own)
        || !EcjAdapter.closesProcessors(environment)) {
      return install(environment);
    }
    try {
      Method install =
          new URLClassLoader(own.getURLs(), own.getParent())
              .loadClass(UnderEcj.class.getName())
              .getDeclaredMethod("install", ProcessingEnvironment.class);
      install.setAccessible(true);
      return (String) install.invoke(null, environment);
    } catch (ReflectiveOperationException e) {
      return "The processor could not be loaded for Eclipse's compiler ("
          + (e.getCause() == null ? e : e.getCause())
          + "). Let Maven or Gradle build this project with javac.";
    }
  }

  private static @Nullable String install(ProcessingEnvironment environment) {
    return EcjAdapter.install(
        environment,
        () -> {
          CoroutineProcessor processor = CoroutineProcessor.nested();
          return new NestedProcessor(processor, processor::origins);
        });
  }
}
