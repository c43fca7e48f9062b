package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;

/** Maven 4 with version 4 of its compiler plugin, which takes the processor as a dependency. */
class Maven4IT extends MavenIT {
  @BeforeAll
  void replaceThePom() throws IOException {
    Packaged.copyProject("maven4", game.folder());
  }

  /** If another file has changed too, the plugin keeps even the deleted owner's own class. */
  @Override
  @Test
  @Order(101)
  void nothingIsLeftOfDeletedCoroutines() throws Exception {
    assertThat(game.filesIn("target", "Bard_")).isEmpty();
    assertThat(game.filesIn("target", "Guard_").isEmpty())
        .isEqualTo(game.filesIn(classes(), "Guard.class").isEmpty());
    assertADeletedOwnerLeavesNothing("hp=50 loot=1 int hum");
  }

  /** No earlier build has fetched its plugins, so it is not offline. */
  @Override
  Run build() throws Exception {
    String program = OS.WINDOWS.isCurrentOs() ? "mvn.cmd" : "mvn";
    return Run.of(
        game.folder(),
        List.of(
            Path.of(System.getProperty("maven4.home"), "bin", program).toString(),
            "--batch-mode",
            "-Dmaven.repo.local=" + Packaged.REPOSITORY.resolveSibling("it-maven4-repository"),
            "-Dmaven.repo.local.tail="
                + Packaged.REPOSITORY
                + ","
                + System.getProperty("outer.repository"),
            "-Daether.remoteRepositoryFilter.prefixes=false",
            "compile"));
  }
}
