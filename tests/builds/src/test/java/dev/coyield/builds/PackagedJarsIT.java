package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.spi.Compatibility;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jars as they are released, and set-ups that must fail with the remedy. */
class PackagedJarsIT {
  private static final String RUNTIME = Packaged.RUNTIME.toString();
  private static final String GENERATED = "out/game/Bard_Coroutines.java";

  private Game game;

  @BeforeEach
  void copy(@TempDir Path folder) throws IOException {
    game = Game.copyTo(folder);
  }

  private Run javac(String classPath, List<String> files, String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-cp", classPath));
    arguments.addAll(List.of("-processorpath", Packaged.PROCESSOR.toString()));
    arguments.addAll(files);
    return Run.jdk(game.folder(), "javac", arguments.toArray(String[]::new));
  }

  private static String beforeTheRuntime(String folder) {
    return folder + File.pathSeparator + RUNTIME;
  }

  @Test
  void theProcessorBringsNoClassOutsideItsOwnPackage() throws IOException {
    try (ZipFile jar = new ZipFile(Packaged.PROCESSOR.toFile())) {
      assertThat(
              jar.stream()
                  .map(ZipEntry::getName)
                  .filter(name -> name.endsWith(".class"))
                  .filter(name -> !name.startsWith("dev/coyield/processor/"))
                  .toList())
          .isEmpty();
      assertThat(jar.getEntry("META-INF/LICENSE")).isNotNull();
    }
  }

  @Test
  void anOlderRuntimeNamesTheVersionToUse() throws Exception {
    String current =
        Files.readString(Path.of("../../runtime/src/main/java/dev/coyield/spi/Compatibility.java"));
    Files.writeString(
        game.folder().resolve("Compatibility.java"),
        current.replace("LEVEL = " + Compatibility.LEVEL, "LEVEL = 0"));
    Run.jdk(game.folder(), "javac", "-d", "old", "Compatibility.java").assertSuccess();

    assertThat(javac(beforeTheRuntime("old"), game.sources(), "-d", "out").assertFailure())
        .contains("too old for coyield-processor " + Packaged.VERSION + ".");
    javac(RUNTIME, game.sources(), "-d", "out").assertSuccess();
    assertThat(game.play("out" + File.pathSeparator + "old").assertFailure())
        .contains("Use coyield-runtime " + Packaged.VERSION + " or newer");
  }

  @Test
  void anEarlierBuildsGeneratedSourceIsNotCompiledUnlinked() throws Exception {
    javac(RUNTIME, game.sources(), "-d", "out").assertSuccess();
    String bard = game.source("Bard").toString();
    for (List<String> files : List.of(List.of(GENERATED), List.of(GENERATED, bard))) {
      assertThat(javac(beforeTheRuntime("out"), files, "-d", "out").assertFailure())
          .contains("out of the source roots");
    }
    assertThat(game.play("out").output().strip()).isEqualTo(Game.FIRST_RESULT);
  }

  /** javac announces the class as usual, although it has not written it. */
  @Test
  void anErrorDuringCodeGenerationDoesNotMakeAnOldClassLookNew() throws Exception {
    javac(RUNTIME, game.sources(), "-d", "out").assertSuccess();
    Path bard = game.folder().resolve("out/game/Bard.class");
    var written = Files.getLastModifiedTime(bard);
    game.edit("Bard", "\"la\"", "\"" + "la".repeat(40_000) + "\"");
    assertThat(javac(RUNTIME, game.sources(), "-d", "out").assertFailure())
        .contains("constant string too long");
    assertThat(Files.getLastModifiedTime(bard)).isEqualTo(written);
  }

  @Test
  void withoutAnOutputFolderClassesAreLinkedBesideTheirSources() throws Exception {
    javac(RUNTIME, game.sources(), "-s", "src/main/java").assertSuccess();
    assertThat(game.play("src/main/java").output().strip()).isEqualTo(Game.FIRST_RESULT);
  }
}
