package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** With {@code useIncrementalCompilation} off, Maven compiles only the files that have changed. */
class MavenChangedFilesOnlyIT extends MavenIT {
  @Override
  boolean useIncrementalCompilation() {
    return false;
  }

  @Override
  boolean deletesOldOutput() {
    return false;
  }

  /** This mode leaves plain methods stale too, so its users save the dependent file again. */
  @Override
  void afterEditingWhatGuardUses() throws IOException {
    game.edit("Guard", "class Guard", "class Guard");
  }

  /** This mode deletes no old output, so machines stay as the class of a deleted file does. */
  @Override
  @Test
  @Order(101)
  void nothingIsLeftOfDeletedCoroutines() throws Exception {
    assertThat(game.filesIn(classes(), "Guard_").isEmpty())
        .isEqualTo(game.filesIn(classes(), "Guard.class").isEmpty());
  }
}
