package dev.coyield.examples.game;

import static dev.coyield.examples.game.Sprite.point;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Job;
import dev.coyield.Scheduler;
import java.awt.event.KeyEvent;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneTest {
  private long nanos;
  private final Scheduler scheduler = new Scheduler(() -> nanos);
  private final Scene scene = new Scene(scheduler);
  private final List<Throwable> failures = new ArrayList<>();
  private Job<Void> script;

  @BeforeEach
  void start() {
    scheduler.onError((job, failure) -> failures.add(failure));
    script = scene.world.start(scene.play());
  }

  @AfterEach
  void noRoutineFailed() {
    assertEquals(List.of(), failures);
  }

  @Test
  void theCutsceneEndsByItself() {
    runUntil(() -> scene.caption.equals("You will yield."));
    assertEquals(1, scene.letterbox);
    runUntil(() -> scene.fighting);
    assertReadyToFight();
  }

  @Test
  void skippingTheCutsceneLeavesTheSameState() {
    run(1);
    assertNotEquals(Cutscene.BOSS_MARK, scene.boss.position);
    press(KeyEvent.VK_SPACE);
    assertReadyToFight();
  }

  @Test
  void aGuardWalksItsRouteRoundAndRound() {
    Guard guard = (Guard) scene.enemies.get(1);
    guard.scope.start(guard.behave());
    for (int corner : new int[] {1, 2, 3, 0, 1}) {
      runUntil(() -> guard.position.equals(guard.route.get(corner)));
    }
    assertTrue(scene.hero.health < scene.hero.maxHealth, "it shoots on the way");
  }

  @Test
  void theBossGoesThroughItsPhasesAndLoses() {
    Set<String> phases = new LinkedHashSet<>();
    runUntil(
        () -> {
          phases.add(scene.boss.phase);
          return script.isDone();
        });
    assertEquals(List.of("asleep", "volleys", "rings", "rage"), List.copyOf(phases));
    assertEquals("Victory", scene.caption);
  }

  @Test
  void anEnemysJobsAndShotsEndWhenItDies() {
    runUntil(() -> scene.boss.phase.equals("rage"));
    run(0.5);
    List<Job<?>> jobs = scene.boss.scope.jobs();
    List<Sprite> shots =
        scene.effects.stream().filter(shot -> shot.color.equals(scene.boss.color)).toList();
    assertFalse(shots.isEmpty());

    while (scene.boss.isAlive()) {
      scene.boss.hit();
    }
    assertTrue(jobs.size() > shots.size());
    jobs.forEach(job -> assertEquals(Job.State.STOPPED, job.state()));
    assertTrue(shots.stream().noneMatch(scene.effects::contains));
  }

  @Test
  void aNewClickReplacesTheLast() {
    press(KeyEvent.VK_SPACE);
    scene.walkTo(point(0, 420));
    run(0.2);
    scene.walkTo(point(450, 420));
    run(2);
    assertEquals(point(450, 420), scene.hero.position);
  }

  @Test
  void pauseFreezesTheWorld() {
    press(KeyEvent.VK_SPACE);
    run(1);
    press(KeyEvent.VK_P);
    List<Point2D> before = positions();
    run(5);
    assertEquals(before, positions());
    press(KeyEvent.VK_P);
    run(0.1);
    assertNotEquals(before, positions());
  }

  @Test
  void slowMotionLastsTwoRealSeconds() {
    press(KeyEvent.VK_S);
    run(1);
    assertEquals(0.25, scheduler.time(), 1e-6);
    press(KeyEvent.VK_S);
    run(1.9);
    assertEquals(0.25, scheduler.timeScale());
    run(0.2);
    assertEquals(1, scheduler.timeScale());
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

  private void assertReadyToFight() {
    assertTrue(scene.fighting);
    assertEquals(Cutscene.HERO_MARK, scene.hero.position);
    assertEquals(Cutscene.BOSS_MARK, scene.boss.position);
    assertEquals(0, scene.letterbox);
    assertEquals("", scene.caption);
  }

  private void press(int key) {
    ScenePanel panel = new ScenePanel(scene);
    KeyEvent event = new KeyEvent(panel, KeyEvent.KEY_PRESSED, 0, 0, key, KeyEvent.CHAR_UNDEFINED);
    panel.getKeyListeners()[0].keyPressed(event);
  }

  private List<Point2D> positions() {
    return Stream.concat(scene.enemies.stream(), scene.effects.stream())
        .map(sprite -> point(sprite.position.x, sprite.position.y))
        .toList();
  }

  private void run(double seconds) {
    for (long frames = Math.round(seconds * 50); frames > 0; frames--) {
      nanos += 20_000_000;
      scheduler.update(0.02);
    }
  }

  private void runUntil(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertTrue(scheduler.time() < 120, scheduler::dump);
      run(0.02);
    }
  }
}
