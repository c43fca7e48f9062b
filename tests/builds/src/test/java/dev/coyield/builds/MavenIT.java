package dev.coyield.builds;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.OS;

class MavenIT extends Rebuilds {
  boolean useIncrementalCompilation() {
    return true;
  }

  @Override
  Run build() throws Exception {
    String program = OS.WINDOWS.isCurrentOs() ? "mvn.cmd" : "mvn";
    return Run.of(
        game.folder(),
        List.of(
            Path.of(System.getProperty("maven.home"), "bin", program).toString(),
            "--batch-mode",
            "--offline",
            "-Dmaven.repo.local=" + Packaged.REPOSITORY,
            // Accept what the repository holds, whichever mirror it came from.
            "-Daether.enhancedLocalRepository.trackingFilename=untracked",
            "-Dmaven.compiler.useIncrementalCompilation=" + useIncrementalCompilation(),
            "compile"));
  }

  @Override
  String classes() {
    return "target/classes";
  }

  @Override
  String generated() {
    return "target/generated-sources/annotations";
  }
}
