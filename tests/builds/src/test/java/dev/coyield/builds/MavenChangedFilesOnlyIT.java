package dev.coyield.builds;

import java.io.IOException;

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
}
