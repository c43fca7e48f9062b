package dev.coyield.builds;

import java.nio.file.Path;

/** The repository into which the build has installed its jars for these tests. */
final class Packaged {
  static final String VERSION = System.getProperty("it.version");
  static final Path REPOSITORY = Path.of(System.getProperty("it.repository"));
  static final Path RUNTIME = jar("dev.coyield", "coyield-runtime", VERSION);
  static final Path PROCESSOR = jar("dev.coyield", "coyield-processor", VERSION);

  private Packaged() {}

  static Path jar(String group, String artifact, String version) {
    return REPOSITORY.resolve(
        Path.of(group.replace('.', '/'), artifact, version, artifact + "-" + version + ".jar"));
  }
}
