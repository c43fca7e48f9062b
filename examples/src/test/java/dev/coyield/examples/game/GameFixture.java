package dev.coyield.examples.game;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Job;
import dev.coyield.test.TestScheduler;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A game with no window, played by keys. A routine that fails makes the next frame throw. */
final class GameFixture {
  final TestScheduler scheduler = new TestScheduler();
  final Session session;
  private final ScenePanel panel;

  GameFixture(Path saveFile) {
    session = new Session(scheduler, saveFile);
    panel = new ScenePanel(session);
  }

  Scene scene() {
    return session.scene;
  }

  void press(int... keys) {
    for (int key : keys) {
      panel.getKeyListeners()[0].keyPressed(
          new KeyEvent(panel, KeyEvent.KEY_PRESSED, 0, 0, key, KeyEvent.CHAR_UNDEFINED));
    }
  }

  void click(Point point) {
    panel.getMouseListeners()[0].mousePressed(
        new MouseEvent(panel, MouseEvent.MOUSE_PRESSED, 0, 0, point.x, point.y, 1, false));
  }

  void skipToTheBattle() {
    press(KeyEvent.VK_SPACE, KeyEvent.VK_1, KeyEvent.VK_SPACE);
  }

  void run(double seconds) {
    scheduler.advanceFrames((int) Math.round(seconds * 60));
  }

  void runUntil(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertTrue(scheduler.time() < 120, scheduler::dump);
      scheduler.advanceFrames(1);
    }
  }

  /** Plays so many frames, and returns the {@link #state} after each. */
  List<String> film(int frames) {
    List<String> states = new ArrayList<>();
    for (int i = 0; i < frames; i++) {
      scheduler.advanceFrames(1);
      states.add(state());
    }
    return states;
  }

  /**
   * All that the player can see of the scene but its clock and sparks, and the names of its jobs.
   */
  String state() {
    Scene scene = scene();
    List<Actor> actors = Stream.concat(Stream.of(scene.hero), scene.enemies.stream()).toList();
    return List.of(
            scene.caption,
            rounded(scene.letterbox),
            scene.fighting,
            scene.hero.weapon,
            scene.boss.phase,
            scene.enemySide.timeScale(),
            actors.stream().map(a -> describe(a) + " " + a.health + " " + a.flashing).toList(),
            scene.shots.stream().map(GameFixture::describe).toList(),
            scene.level.jobs().stream().map(Job::name).filter(n -> !n.equals("explode")).toList())
        .toString();
  }

  private static String describe(Sprite sprite) {
    return rounded(sprite.position.x)
        + "/"
        + rounded(sprite.position.y)
        + " "
        + sprite.color.getRGB();
  }

  private static String rounded(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }
}
