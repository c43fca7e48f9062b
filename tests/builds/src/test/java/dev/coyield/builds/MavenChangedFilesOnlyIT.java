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

  /** This mode leaves plain methods stale too, so its users save the dependent file again. */
  @Override
  void afterEditingWhatGuardUses() throws IOException {
    game.edit("Guard", "class Guard", "class Guard");
  }

  /** This mode cleans no generated source, and may keep a deleted file's own class. */
  @Override
  @Test
  @Order(101)
  void nothingIsLeftOfDeletedCoroutines() throws Exception {
    assertThat(game.filesIn(classes(), "Bard_")).isEmpty();
    assertThat(game.filesIn(classes(), "Guard_").isEmpty())
        .isEqualTo(game.filesIn(classes(), "Guard.class").isEmpty());
  }
}
