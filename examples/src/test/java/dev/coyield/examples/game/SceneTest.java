package dev.coyield.examples.game;

import static dev.coyield.examples.game.Sprite.point;
import static java.awt.event.KeyEvent.VK_1;
import static java.awt.event.KeyEvent.VK_2;
import static java.awt.event.KeyEvent.VK_P;
import static java.awt.event.KeyEvent.VK_S;
import static java.awt.event.KeyEvent.VK_SPACE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Job;
import java.awt.Color;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneTest {
  private static final Path NEVER_WRITTEN = Path.of("unused.sav");

  private final GameFixture game = new GameFixture(NEVER_WRITTEN);
  private final Scene scene = game.scene();

  @Test
  void theCutsceneWaitsForTheChoiceAndThenEnds() {
    game.run(20);
    assertEquals(Cutscene.CHOICE, scene.caption);
    game.press(VK_2);
    game.runUntil(() -> scene.fighting);
    assertEquals(Hero.Weapon.SLING, scene.hero.weapon);
    assertEquals(Cutscene.HERO_MARK, scene.hero.position);
    assertEquals(Cutscene.BOSS_MARK, scene.boss.position);
    assertEquals(0, scene.letterbox);
    assertEquals("", scene.caption);
  }

  @Test
  void aSkipStopsAtTheChoiceAndEndsAsPlayingDoes() {
    game.run(1);
    game.press(VK_SPACE, VK_SPACE);
    assertEquals(Cutscene.CHOICE, scene.caption);
    game.press(VK_1, VK_SPACE);
    assertTrue(scene.fighting);

    GameFixture watched = new GameFixture(NEVER_WRITTEN);
    watched.run(20);
    watched.press(VK_1);
    watched.runUntil(() -> watched.scene().fighting);
    assertEquals(watched.state(), game.state());
  }

  @Test
  void theLetterboxHidesNobody() {
    game.press(VK_SPACE);
    BufferedImage picture = Painter.image(game.session);
    assertEquals(Color.BLACK.getRGB(), picture.getRGB(2, picture.getHeight() - 2));
    for (Actor actor : Stream.concat(Stream.of(scene.hero), scene.enemies.stream()).toList()) {
      for (double edge : new double[] {2 - actor.radius, actor.radius - 2}) {
        int pixel = picture.getRGB((int) actor.position.x, (int) (actor.position.y + edge));
        assertEquals(actor.color.getRGB(), pixel);
      }
    }
  }

  @Test
  void aGuardWalksItsRouteRoundAndRound() {
    game.press(VK_SPACE);
    Guard guard = (Guard) scene.enemies.get(1);
    guard.scope.start(guard.behave());
    for (int corner : new int[] {1, 2, 3, 0, 1}) {
      game.runUntil(() -> guard.position.equals(guard.route[corner]));
    }
    assertTrue(scene.hero.health < scene.hero.maxHealth, "it shoots on the way");
  }

  @Test
  void theBossGoesThroughItsPhasesAndLoses() {
    Set<String> phases = new LinkedHashSet<>();
    game.skipToTheBattle();
    game.runUntil(
        () -> {
          phases.add(scene.boss.phase);
          return scene.isOver();
        });
    assertEquals(List.of("volleys", "rings", "rage"), List.copyOf(phases));
    assertEquals("Victory", scene.caption);
  }

  @Test
  void theBossPacesOnlyInThePhaseThatStartedIt() {
    game.skipToTheBattle();
    game.runUntil(() -> scene.boss.phase.equals("rings"));
    game.run(1);
    assertNotEquals(Cutscene.BOSS_MARK, scene.boss.position);
    game.runUntil(() -> scene.boss.phase.equals("rage"));
    Point2D last = point(scene.boss.position.x, scene.boss.position.y);
    game.run(1);
    assertEquals(last, scene.boss.position);
  }

  @Test
  void anEnemysJobsAndShotsEndWhenItDies() {
    game.skipToTheBattle();
    game.runUntil(() -> scene.boss.phase.equals("rage"));
    game.run(0.5);
    List<Job<?>> jobs = scene.boss.scope.jobs();
    List<Sprite> shots =
        scene.shots.stream().filter(shot -> shot.color.equals(scene.boss.color)).toList();
    assertFalse(shots.isEmpty());

    while (scene.boss.isAlive()) {
      scene.boss.hit();
    }
    assertTrue(jobs.size() > shots.size());
    jobs.forEach(job -> assertEquals(Job.State.STOPPED, job.state()));
    assertTrue(shots.stream().noneMatch(scene.shots::contains));
  }

  @Test
  void aNewClickReplacesTheLast() {
    game.skipToTheBattle();
    game.session.walkTo(point(0, 420));
    game.run(0.2);
    game.session.walkTo(point(450, 420));
    game.run(2);
    assertEquals(point(450, 420), scene.hero.position);
  }

  @Test
  void aPauseStopsTheWorldAndItsClockAndIgnoresKeys() {
    game.run(1);
    game.press(VK_P);
    String before = game.state();
    game.press(VK_SPACE);
    game.run(5);
    assertEquals(before, game.state());
    assertEquals(1, scene.level.time(), 1e-6);
    game.press(VK_P);
    game.run(0.1);
    assertNotEquals(before, game.state());
  }

  @Test
  void aShortPauseDoesNotEndAHitStop() {
    game.skipToTheBattle();
    game.runUntil(scene.battle::isPaused);
    game.press(VK_P);
    game.run(1);
    game.press(VK_P);
    assertTrue(scene.battle.isPaused());
    game.run(0.2);
    assertFalse(scene.battle.isPaused());
  }

  @Test
  void bulletTimeSlowsOnlyTheEnemiesForTwoSeconds() {
    game.skipToTheBattle();
    game.press(VK_S);
    game.run(1);
    assertEquals(0.25, scene.boss.scope.time(), 1e-6);
    assertEquals(1, scene.hero.scope.time(), 1e-6);
    game.press(VK_S);
    game.run(1.9);
    assertEquals(0.25, scene.enemySide.timeScale());
    game.run(0.2);
    assertEquals(1, scene.enemySide.timeScale());
  }

  @Test
  void rendersWithoutADisplay(@TempDir Path directory) throws IOException {
    int pictures = Game.render(directory);
    try (Stream<Path> files = Files.list(directory)) {
      assertEquals(pictures, files.count());
    }
    BufferedImage picture = ImageIO.read(directory.resolve("frame-0180.png").toFile());
    assertEquals(scene.boss.color.getRGB(), picture.getRGB(400, 150));
  }
}
