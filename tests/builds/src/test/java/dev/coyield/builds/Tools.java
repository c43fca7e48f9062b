package dev.coyield.builds;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** Programs that Maven cannot fetch. A test that lacks one is skipped, but fails in CI. */
final class Tools {
  private Tools() {}

  static Path gradle() {
    return onPath(OS.WINDOWS.isCurrentOs() ? "gradle.bat" : "gradle")
        .orElseGet(() -> missing("there is no gradle on the PATH"));
  }

  /** The folder that an environment variable names. */
  static Path folder(String variable) {
    String folder = System.getenv(variable);
    return folder == null ? missing(variable + " is not set") : Path.of(folder);
  }

  static Optional<Path> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst();
  }

  static Path missing(String reason) {
    if ("true".equals(System.getenv("CI"))) {
      return fail(reason);
    }
    System.out.println("Skipping tests: " + reason);
    return abort(reason);
  }
}
