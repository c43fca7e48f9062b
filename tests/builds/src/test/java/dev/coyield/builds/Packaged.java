package dev.coyield.builds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The repository into which the build has installed its jars for these tests. */
final class Packaged {
  static final String VERSION = System.getProperty("it.version");
  static final Path REPOSITORY = Path.of(System.getProperty("it.repository"));
  static final Path RUNTIME = jar("dev.coyield", "coyield-runtime", VERSION);
  static final Path PROCESSOR = jar("dev.coyield", "coyield-processor", VERSION);
  static final Path LOMBOK =
      jar("org.projectlombok", "lombok", System.getProperty("lombok.version"));
  static final Path R8 = Path.of("target/android/r8.jar").toAbsolutePath();

  private Packaged() {}

  /** Copies a folder of {@code src/it}, with the version filled in, and returns the copy. */
  static Path copyProject(String name, Path folder) throws IOException {
    Path original = Path.of("src/it", name);
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = folder.resolve(original.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, Files.readString(file).replace("@project.version@", VERSION));
      }
    }
    return folder;
  }

  static Path jar(String group, String artifact, String version) {
    return REPOSITORY.resolve(
        Path.of(group.replace('.', '/'), artifact, version, artifact + "-" + version + ".jar"));
  }
}
