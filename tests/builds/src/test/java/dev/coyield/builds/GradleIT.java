package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

class GradleIT extends Rebuilds {
  /** The first Gradle, as 100 * major + minor, that runs on each JDK. */
  private static final Map<Integer, Integer> FIRST_GRADLE =
      Map.of(17, 703, 18, 705, 19, 706, 20, 803, 21, 805, 22, 808, 23, 810, 24, 814, 25, 901);

  /** A home of its own keeps the user's daemons and scripts out of this. */
  private static final Path HOME = Packaged.REPOSITORY.resolveSibling("it-gradle-home");

  private Path gradle;

  @BeforeAll
  void findGradle() throws Exception {
    Path found = Tools.gradle();
    String about =
        Run.of(game.folder(), List.of(found.toString(), "-g", HOME.toString(), "--version"))
            .output();
    Matcher version = Pattern.compile("Gradle (\\d+)\\.(\\d+)").matcher(about);
    int jdk = Runtime.version().feature();
    if (!version.find()
        || 100 * Integer.parseInt(version.group(1)) + Integer.parseInt(version.group(2))
            < FIRST_GRADLE.getOrDefault(jdk, Integer.MAX_VALUE)) {
      Tools.missing(found + " is not known to run on JDK " + jdk + ":\n" + about);
    }
    gradle = found;
  }

  @AfterAll
  void stopTheDaemon() throws Exception {
    if (gradle != null) {
      gradle("--stop");
    }
  }

  private Run gradle(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(gradle.toString(), "-g", HOME.toString()));
    command.addAll(List.of(arguments));
    return Run.of(game.folder(), command);
  }

  @Override
  Run build() throws Exception {
    return gradle(
        "--offline",
        "--info",
        "-Dmaven.repo.local=" + Packaged.REPOSITORY,
        "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "-Dorg.gradle.daemon.idletimeout=120000",
        "classes");
  }

  @Override
  String classes() {
    return "build/classes/java/main";
  }

  @Override
  String generated() {
    return "build/generated/sources/annotationProcessor/java/main";
  }

  @Test
  @Order(11)
  void anUnrelatedEditRecompilesOneClass() throws Exception {
    game.edit("Weather", "today", "tomorrow");
    assertThat(assertBuildsAndPlays(Game.FIRST_RESULT))
        .contains("Incremental compilation of 1 classes");
  }

  @Test
  @Order(21)
  void editingOneOwnerLeavesTheOthersAlone() throws Exception {
    Path machines = game.folder().resolve(classes()).resolve("game/Guard_Coroutines.class");
    var written = Files.getLastModifiedTime(machines);
    game.edit("Bard", "private String", "private volatile String");
    assertThat(assertBuildsAndPlays("hp=13 loot=1 long la")).contains("Incremental compilation of");
    assertThat(Files.getLastModifiedTime(machines)).isEqualTo(written);
  }

  /** Gradle connects the machine with its owner only by what the Filer was told. */
  @Test
  @Order(105)
  void aNamedModuleLosesADeletedOwnersMachinesToo() throws Exception {
    Path declaration = game.folder().resolve("src/main/java/module-info.java");
    Files.writeString(declaration, "module game { requires dev.coyield; }");
    assertADeletedOwnerLeavesNothing("hp=50 loot=1 int hum");
    Files.delete(declaration);
  }

  /**
   * For an aggregating processor, Gradle shows all processors its classes again, without source.
   */
  @Test
  @Order(110)
  void anOwnerThatIsOnlyProcessedAgainKeepsItsMachines() throws Exception {
    Files.writeString(
        game.folder().resolve("build.gradle.kts"),
        """
        dependencies {
          compileOnly("com.google.auto.service:auto-service-annotations:VERSION")
          annotationProcessor("com.google.auto.service:auto-service:VERSION")
        }
        """
            .replace("VERSION", System.getProperty("auto-service.version")),
        StandardOpenOption.APPEND);
    game.edit(
        "Knight",
        "class Knight",
        "@com.google.auto.service.AutoService(Cloneable.class) class Knight implements Cloneable");
    assertBuildsAndPlays("hp=50 loot=1 int hum");
    game.edit("Weather", "snow", "hail");
    assertThat(assertBuildsAndPlays("hp=50 loot=1 int hum")).contains("Incremental compilation of");
    game.edit("Rules", "DAMAGE = 5", "DAMAGE = 6");
    assertBuildsAndPlays("hp=60 loot=1 int hum");
    game.edit("Weather", "hail", "fog");
    build().assertSuccess();
    game.edit("Loot", "int worth", "long worth");
    assertBuildsAndPlays("hp=60 loot=1 int hum");
  }
}
