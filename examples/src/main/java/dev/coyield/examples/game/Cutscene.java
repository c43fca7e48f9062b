package dev.coyield.examples.game;

import static dev.coyield.examples.game.Sprite.point;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.awt.geom.Point2D;

/** The entrance of the hero and the boss. */
final class Cutscene {
  static final Point2D HERO_MARK = point(400, 420);
  static final Point2D BOSS_MARK = point(400, 150);

  private Cutscene() {}

  /** Played out or skipped, it leaves the scene in the same state: the finally block sets it. */
  @Coroutine
  static Routine<Void> play(Scene scene) {
    try {
      Co.yield(Tween.over(0.5, t -> scene.letterbox = t));
      Co.yield(
          Routine.all(
              Tween.move(scene.hero, HERO_MARK, 1.2), Tween.move(scene.boss, BOSS_MARK, 1.8)));
      Co.yield(type(scene, "You will yield."));
      Co.yield(type(scene, "Only until the next frame."));
      Co.yield(Tween.over(0.5, t -> scene.letterbox = 1 - t));
    } finally {
      scene.hero.position.setLocation(HERO_MARK);
      scene.boss.position.setLocation(BOSS_MARK);
      scene.letterbox = 0;
      scene.caption = "";
    }
    return Co.done();
  }

  @Coroutine
  private static Routine<Void> type(Scene scene, String line) {
    for (int length = 1; length <= line.length(); length++) {
      scene.caption = line.substring(0, length);
      Co.yield(Wait.seconds(0.03));
    }
    Co.yield(Wait.seconds(0.8));
    return Co.done();
  }
}
