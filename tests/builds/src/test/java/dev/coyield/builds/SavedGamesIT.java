package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        .containsExactly("sold fish=2", "gold 6")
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
    Files.writeString(work.resolve("r8.pro"), KEEP_MAIN);
    Run.jdk(
            work,
            "java",
            QUICK_START,
            "-cp",
            Packaged.R8.toString(),
            "com.android.tools.r8.R8",
            "--release",
            "--classfile",
            "--output",
            "r8.jar",
            "--lib",
            System.getProperty("java.home"),
            "--pg-conf",
            "r8.pro",
            "game.jar",
            Packaged.RUNTIME.toString())
        .assertSuccess();
    assertThatSavesSurvive("r8.jar");
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "A newer JDK may have no jmod files.")
  void proGuardIncludesTheRulesInTheJar() throws Exception {
    Files.writeString(
        work.resolve("proguard.pro"),
        """
        -injars game.jar(!module-info.class)
        -injars '%s'(!module-info.class,!META-INF/**)
        -outjars proguard.jar
        -libraryjars <java.home>/jmods/java.base.jmod(!**.jar;!module-info.class)
        -include 'jar:%s!/META-INF/proguard/coyield.pro'
        -repackageclasses
        -allowaccessmodification
        """
                .formatted(Packaged.RUNTIME, Packaged.RUNTIME.toUri())
            + KEEP_MAIN);
    String classPath =
        Stream.of(
                Packaged.jar("com.guardsquare", "proguard-base", "7.8.2"),
                Packaged.jar("com.guardsquare", "proguard-core", "9.2.0"),
                Packaged.jar("org.jetbrains.kotlin", "kotlin-metadata-jvm", "2.2.0"),
                Packaged.jar("org.jetbrains.kotlin", "kotlin-stdlib", "2.2.0"),
                Packaged.jar("org.apache.logging.log4j", "log4j-api", "2.24.2"),
                Packaged.jar("org.apache.logging.log4j", "log4j-core", "2.24.2"))
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    Run.jdk(work, "java", QUICK_START, "-cp", classPath, "proguard.ProGuard", "@proguard.pro")
        .assertSuccess();
    assertThatSavesSurvive("proguard.jar");
  }
}
