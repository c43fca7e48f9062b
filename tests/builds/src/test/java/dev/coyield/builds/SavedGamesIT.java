package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** Saves of the game in {@code src/it/saving} pass between a named module and shrunk builds. */
class SavedGamesIT {
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";
  private static final String KEEP_MAIN =
      "-keep class game.Main { public static void main(java.lang.String[]); }\n";
  private static final List<String> MODULE =
      List.of("-p", "game.jar" + File.pathSeparator + Packaged.RUNTIME, "-m", "game/game.Main");

  @TempDir static Path work;

  @BeforeAll
  static void compile() throws Exception {
    Packaged.copyProject("saving", work);
    Run.jdk(
            work,
            "javac",
            "-J" + QUICK_START,
            "-p",
            Packaged.RUNTIME.toString(),
            "-processorpath",
            Packaged.PROCESSOR.toString(),
            "-d",
            "classes",
            "-s",
            Files.createDirectory(work.resolve("generated")).toString(),
            "module-info.java",
            "game/Main.java",
            "game/Quests.java")
        .assertSuccess();
    Run.jdk(work, "jar", "cf", "game.jar", "-C", "classes", ".").assertSuccess();
  }

  private static String play(List<String> build, String action) throws Exception {
    List<String> arguments = new ArrayList<>(build);
    arguments.add(action);
    return Run.jdk(work, "java", arguments.toArray(String[]::new)).assertSuccess();
  }

  private static void assertThatASavePasses(List<String> from, List<String> to) throws Exception {
    assertThat(play(from, "save").lines().toList()).containsExactly("fresh");
    assertThat(play(to, "load").lines().toList())
        .containsExactly("sold fish=2", "won 1", "gold 6")
        .inOrder();
  }

  private static void assertThatSavesSurvive(String shrunkJar) throws Exception {
    try (ZipFile jar = new ZipFile(work.resolve(shrunkJar).toFile())) {
      assertThat(jar.getEntry("game/Quests.class")).isNull();
    }
    List<String> shrunk = List.of("-cp", shrunkJar, "game.Main");
    assertThatASavePasses(MODULE, shrunk);
    assertThatASavePasses(shrunk, MODULE);
  }

  @Test
  void aModuleNeedsToOpenAndExportNothing() throws Exception {
    assertThatASavePasses(MODULE, MODULE);
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "This R8 cannot read a newer JDK.")
  void r8FindsTheRulesInTheJar() throws Exception {
    assertThatSavesSurvive(new Shrinkers(work).r8("r8", KEEP_MAIN));
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "A newer JDK may have no jmod files.")
  void proGuardIncludesTheRulesInTheJar() throws Exception {
    Shrinkers shrinkers = new Shrinkers(work);
    String first = shrinkers.proGuard("first", KEEP_MAIN);
    assertThatSavesSurvive(first);
    // ProGuard turns records into plain classes, whose serial numbers must then agree.
    String second = shrinkers.proGuard("second", KEEP_MAIN + "-dontoptimize\n");
    assertThatASavePasses(List.of("-cp", first, "game.Main"), List.of("-cp", second, "game.Main"));
  }
}
