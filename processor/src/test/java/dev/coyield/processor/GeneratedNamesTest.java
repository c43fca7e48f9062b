package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated files and classes do not clash, and keep their names from build to build. */
final class GeneratedNamesTest {
  private static final String BODY = "() { Co.yield(); return Co.done(); }";
  private static final String RUN = "@Coroutine Routine<Void> run" + BODY;

  @TempDir Path work;

  /** Compiles one file, and gives the names of the files that were generated for it. */
  private List<String> generatedFor(String classes) throws IOException {
    Path folder = Files.createTempDirectory(work, "build");
    Path source =
        Files.writeString(
            folder.resolve("Game.java"), "package game; import dev.coyield.*; " + classes);
    Build build = Build.withProcessor(folder.resolve("out"), List.of(source));
    assertThat(build.problems()).isEmpty();
    try (Stream<Path> files = Files.list(build.output().resolve("game"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.contains("_Coroutines"))
          .sorted()
          .toList();
    }
  }

  @Test
  void ownersWithSimilarNamesGetFilesOfTheirOwn() throws IOException {
    List<String> files =
        generatedFor(
            """
            class A { class B { RUN } class _B { RUN } class UI { RUN } class Ui { RUN } }
            class A_ { class B { RUN } }
            class A_B { RUN }
            class A_b { RUN }
            """
                .replace("RUN", RUN));

    assertThat(files.stream().filter(name -> name.endsWith(".java")))
        .containsExactly(
            "A_B_Coroutines.java",
            "A_0__B_Coroutines.java",
            "A_UI_Coroutines.java",
            "A_Ui_2_Coroutines.java",
            "A___B_Coroutines.java",
            "A__B_Coroutines.java",
            "A__b_2_Coroutines.java");
  }

  @Test
  void machinesDifferByMoreThanCase() throws IOException {
    String methods =
        Stream.of("loadUI", "loadUi", "LoadUI")
            .map(name -> "@Coroutine Routine<Void> " + name + BODY)
            .collect(joining());

    assertThat(generatedFor("class Game { " + methods + " }"))
        .containsAtLeast(
            "Game_Coroutines$LoadUIMachine.class",
            "Game_Coroutines$LoadUiMachine2.class",
            "Game_Coroutines$LoadUIMachine3.class");
  }

  @Test
  void aBodyThatNamesAClassLikeItsMachineRenamesNothing() throws IOException {
    String game =
        """
        class StateMachine { static int count; }
        class Origins { static int count; }
        class Game { @Coroutine Routine<Void> state(int game) { Co.yield(); EDIT return Co.done(); } }
        """;

    assertThat(generatedFor(game.replace("EDIT", "StateMachine.count += Origins.count + game;")))
        .isEqualTo(generatedFor(game.replace("EDIT", "")));
  }
}
