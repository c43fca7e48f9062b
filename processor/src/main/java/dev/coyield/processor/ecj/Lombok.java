package dev.coyield.processor.ecj;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import javax.annotation.processing.Processor;

/** Lombok edits the classes that the nested javac compiles again, so it has to run there too. */
final class Lombok {
  /** An IDE builds on every save, and Lombok is slow to load. */
  private static final Map<Path, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Lombok() {}

  /** Returns the processors in the library that has Lombok's annotations, if there is one. */
  static List<Processor> processorsIn(List<Path> libraries) throws IOException {
    for (Path library : libraries) {
      URL[] path = {library.toUri().toURL()};
      try (URLClassLoader probe = new URLClassLoader(path, null)) {
        if (probe.findResource("lombok/Getter.class") == null) {
          continue;
        }
      }
      ClassLoader loader =
          LOADERS.computeIfAbsent(
              library, key -> new URLClassLoader(path, ClassLoader.getPlatformClassLoader()));
      return ServiceLoader.load(Processor.class, loader).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    }
    return List.of();
  }
}
