package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** The bytes of the game in {@code src/it/save-files} pass between platforms and shrunk builds. */
class SaveFilesIT {
  private static final Path BUILT = Path.of(System.getProperty("it.projects"), "save-files/target");

  /** A save knows enums, and the classes in its ids, by name. */
  private static final String RULES =
      """
      -keep class camp.Main { public static void main(java.lang.String[]); }
      -keep class camp.Guard, camp.Spot
      -keep enum camp.Mood { *; }
      """;

  private static final List<String> PLAIN = jvm("game.jar" + File.pathSeparator + Packaged.RUNTIME);

  @TempDir static Path work;

  @BeforeAll
  static void pack() throws Exception {
    Run.jdk(work, "jar", "cf", "game.jar", "-C", BUILT.resolve("classes").toString(), ".")
        .assertSuccess();
  }

  private static List<String> jvm(String classPath) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(java, "-cp", classPath, "camp.Main");
  }

  /** Has each build write a save for the next, and the last one for the first. */
  private static void assertThatSavesPass(List<List<String>> builds) throws Exception {
    for (int i = 0; i < builds.size(); i++) {
      String save = Run.of(work, builds.get(i)).assertSuccess().strip();
      assertThat(save).startsWith("save ");
      List<String> load = new ArrayList<>(builds.get((i + 1) % builds.size()));
      load.add(save.substring("save ".length()));
      assertThat(Run.of(work, load).assertSuccess().lines().toList())
          .containsExactly(
              "1099511627777x0.5true2",
              "{soup=1, pie=2} [[c], {2.5=PT4S}]1 burnt Bob",
              "Ann WARY 1quiet [wolves, dawn, null, null]",
              "camp has 0 jobs")
          .inOrder();
    }
  }

  @Test
  void underTeaVm() throws Exception {
    Path node = Tools.onPath("node").orElseGet(() -> Tools.missing("there is no node on the PATH"));
    String script =
        "require(process.argv[1]).main(process.argv.slice(2), e => { if (e) throw e; })";
    String program = BUILT.resolve("javascript/classes.js").toString();
    assertThatSavesPass(List.of(PLAIN, List.of(node.toString(), "-e", script, program)));
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "This R8 cannot read a newer JDK.")
  void afterD8() throws Exception {
    assertThatSavesPass(List.of(PLAIN, jvm(new Shrinkers(work).d8())));
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "A newer JDK may have no jmod files.")
  void fromOneShrunkReleaseToTheNext() throws Exception {
    Shrinkers shrinkers = new Shrinkers(work);
    assertThatSavesPass(
        List.of(
            PLAIN,
            jvm(shrinkers.r8("first", RULES)),
            jvm(shrinkers.r8("second", RULES)),
            jvm(shrinkers.proGuard("third", RULES)),
            jvm(shrinkers.proGuard("fourth", RULES))));
    assertThatSavesPass(List.of(PLAIN, jvm("third.jar")));
  }
}
