package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The day's edits in the real language server of VS Code, with the game imported from Maven. */
class LanguageServerIT extends MavenIT {
  private LanguageServer ide;

  @BeforeAll
  void start(@TempDir Path work) throws Exception {
    Files.delete(game.folder().resolve("build.gradle.kts"));
    Files.delete(game.folder().resolve("settings.gradle.kts"));
    ide = new LanguageServer(game.folder(), work, Map.of("enabled", false));
  }

  @AfterAll
  void stop() {
    if (ide != null) {
      ide.close();
    }
  }

  @Override
  String assertBuildsAndPlays(String result) throws Exception {
    ide.buildUntil(
        () -> {
          assertThat(ide.errors()).isEmpty();
          assertThat(ide.problems().stream().filter(each -> each.file().contains("_Coroutines")))
              .isEmpty();
          assertThat(game.play(classes()).output().strip()).isEqualTo(result);
        });
    return ide.problems().toString();
  }

  @Override
  void assertBuildsAnd(LanguageServer.Expectation expectation) throws Exception {
    ide.buildUntil(expectation);
  }

  @Override
  void assertFailsWith(String text) throws Exception {
    ide.buildUntil(() -> assertThat(ide.errors().toString()).contains(text));
  }

  @Override
  @Test
  @Order(101)
  void nothingIsLeftOfDeletedCoroutines() throws Exception {
    ide.buildUntil(super::nothingIsLeftOfDeletedCoroutines);
  }

  @Test
  @Order(11)
  void ourProblemsStandOnTheirLines() throws Exception {
    game.edit("Bard", "Co.yield(song);", "Runnable later = () -> Co.yield(song);");
    game.edit("Main", "while (", "new Guard().patrol(); while (");
    ide.buildUntil(
        () -> assertThat(ours()).containsExactly("Bard.java:12 error", "Main.java:10 warning"));
    game.edit("Bard", "Runnable later = () -> Co.yield(song);", "Co.yield(song);");
    game.edit("Main", "new Guard().patrol(); while (", "while (");
    assertBuildsAndPlays(Game.FIRST_RESULT);
  }

  private List<String> ours() {
    return ide.problems().stream()
        .filter(each -> each.message().startsWith("[coyield]"))
        .map(each -> each.file() + ":" + each.line() + (each.isError() ? " error" : " warning"))
        .toList();
  }

  /**
   * Maven writes the generated sources again, and the IDE then compiles them without the owners.
   */
  @Test
  @Order(12)
  void mavenMayBuildMeanwhile() throws Exception {
    build().assertSuccess();
    assertBuildsAndPlays(Game.FIRST_RESULT);
  }

  @Test
  @Order(13)
  void anOwnerIsBuiltWhileAClassThatItUsesIsBroken() throws Exception {
    game.edit("Chest", "static String rate(", "void unfinished() { int n = }\nstatic String rate(");
    game.edit("Guard", "\"loot=\"", "\"gold=\"");
    assertFailsWith("Chest.java");
    game.edit("Chest", "void unfinished() { int n = }\n", "");
    assertBuildsAndPlays(Game.FIRST_RESULT.replace("loot", "gold"));
    game.edit("Guard", "\"gold=\"", "\"loot=\"");
  }
}
