package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One workspace of the language server, with a Gradle project and Maven modules of every kind. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LanguageServerImportsIT {
  /** Runs a test class's methods, with the JUnit API alone on the class path. */
  private static final String RUNNER =
      """
      public class Runner {
        public static void main(String[] args) throws Exception {
          var constructor = Class.forName(args[0]).getDeclaredConstructor();
          constructor.setAccessible(true);
          for (var method : constructor.getDeclaringClass().getDeclaredMethods()) {
            if (method.isAnnotationPresent(org.junit.jupiter.api.Test.class)) {
              method.setAccessible(true);
              method.invoke(constructor.newInstance());
              System.out.println("passed");
            }
          }
        }
      }
      """;

  private Path modules;
  private Path runner;
  private Game game;
  private LanguageServer ide;

  @BeforeAll
  void start(@TempDir Path root, @TempDir Path work) throws Exception {
    runner = Files.writeString(work.resolve("Runner.java"), RUNNER);
    modules = root.resolve("modules");
    Path pom = Packaged.copyProject("modules", modules).resolve("pom.xml");
    Files.writeString(
        pom,
        Files.readString(pom)
            .replaceAll("<module>(?!library|app|lombok|auto-value-dagger).*</module>", ""));
    game = Game.copyTo(root.resolve("gradle"));
    Files.delete(game.folder().resolve("pom.xml"));
    // In a new Gradle home, a Groovy script takes far less time to compile than a Kotlin one.
    Path kotlin = game.folder().resolve("build.gradle.kts");
    Files.writeString(
        game.folder().resolve("build.gradle"),
        Files.readString(kotlin).replace("  java", "  id 'java'"));
    Files.writeString(game.folder().resolve("settings.gradle"), "");
    Files.delete(kotlin);
    Files.delete(game.folder().resolve("settings.gradle.kts"));
    Map<String, Object> gradle =
        Map.of(
            "home", Tools.gradle().toRealPath().getParent().getParent().toString(),
            "wrapper", Map.of("enabled", false),
            "offline", Map.of("enabled", true),
            "user", Map.of("home", work.resolve("gradle-home").toString()),
            "jvmArguments",
                List.of("-XX:TieredStopAtLevel=1", "-Dmaven.repo.local=" + Packaged.REPOSITORY));
    ide = new LanguageServer(root, work, gradle);
  }

  @AfterAll
  void stop() {
    if (ide != null) {
      ide.close();
    }
  }

  @Test
  void aGradleProjectRunsAndFollowsAnEdit() throws Exception {
    assertPlays(Game.FIRST_RESULT);
    game.edit("Bard", "\"la\"", "\"do\"");
    assertPlays("hp=7 loot=1 long do");
  }

  private void assertPlays(String result) throws Exception {
    ide.buildUntil(
        () -> {
          assertThat(ide.errors()).isEmpty();
          assertThat(game.play(ide.pathsOf(game.source("Main"))).output().strip())
              .isEqualTo(result);
          assertThat(game.filesIn("bin", "Bard_Coroutines.java")).isNotEmpty();
        });
  }

  @ParameterizedTest
  @CsvSource({
    "library, library.EnemyTest",
    "app, app.BossTest",
    "lombok, game.MerchantTest",
    "auto-value-dagger, game.WalkerTest"
  })
  void aModulesTestsPassOnWhatTheIdeHasBuilt(String module, String test) throws Exception {
    Path source = modules.resolve(module + "/src/test/java/" + test.replace('.', '/') + ".java");
    ide.buildUntil(
        () -> {
          assertThat(ide.errors()).isEmpty();
          assertThat(run(source, test).assertSuccess()).contains("passed");
        });
  }

  private Run run(Path source, String test) throws Exception {
    // A named module's tests are patched into it at launch, so they are on neither of its paths.
    Path patched = modules.resolve("library/target/test-classes");
    return Run.jdk(
        modules,
        "java",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        ide.pathsOf(source) + File.pathSeparator + patched,
        runner.toString(),
        test);
  }
}
