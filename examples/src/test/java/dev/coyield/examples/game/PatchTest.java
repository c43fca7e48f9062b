package dev.coyield.examples.game;

import static java.awt.event.KeyEvent.VK_2;
import static java.awt.event.KeyEvent.VK_F9;
import static java.awt.event.KeyEvent.VK_SPACE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.SaveIds;
import dev.coyield.test.ShippedScripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a patch does to the saves that players have. */
class PatchTest {
  private static final Path SHIPPED = Path.of("shipped-scripts.txt");

  private Path file;
  private GameFixture game;

  @BeforeEach
  void start(@TempDir Path directory) {
    file = directory.resolve("test.sav");
    game = new GameFixture(file);
  }

  /** At a release, run it with {@code -Dship}, and commit the file. */
  @Test
  void noSaveOfAShippedVersionWouldBeLost() throws IOException {
    if (System.getProperty("ship") != null) {
      String scripts =
          ShippedScripts.describe(
              Scene.class, Cutscene.class, Actor.class, Hero.class, Guard.class, Boss.class);
      Files.writeString(SHIPPED, scripts, CREATE, APPEND);
    }
    String shipped = Files.readString(SHIPPED);
    assertFalse(shipped.isBlank());
    assertEquals(List.of(), ShippedScripts.misfits(shipped));
  }

  @Test
  void aCutsceneThatDoesNotFitBeginsItsLastStageAgain() throws IOException {
    game.press(VK_SPACE, VK_2);
    game.runUntil(() -> game.scene().caption.startsWith("Only until"));
    loadWithAMisfitThatHolds("Only until the next frame.");
    assertEquals("O", game.scene().caption);
    game.run(1);
    assertFalse(game.scene().fighting);
    game.runUntil(() -> game.scene().fighting);
    assertEquals(Hero.Weapon.SLING, game.scene().hero.weapon);
  }

  @Test
  void aGuardThatDoesNotFitBeginsItsRouteAgain() throws IOException {
    game.skipToTheBattle();
    game.run(1);
    loadWithAMisfitThatHolds(((Guard) game.scene().actor("west guard")).route[3]);
    Guard guard = (Guard) game.scene().actor("west guard");
    double before = guard.position.distance(guard.route[0]);
    game.run(0.3);
    assertTrue(guard.position.distance(guard.route[0]) < before);
  }

  /** Saves the object under an id that this version does not know, as an older one might have. */
  private void loadWithAMisfitThatHolds(Object object) throws IOException {
    SaveIds olderIds = SaveGame.ids(game.scene()).put("removed since", object);
    new SaveGame(game.scene(), game.scene().level.snapshot().toBytes(olderIds)).write(file);
    game.press(VK_F9);
    assertEquals("Loaded", game.session.notice);
  }
}
