package dev.coyield.examples.game;

import static dev.coyield.examples.game.Sprite.point;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Wait;
import java.awt.geom.Point2D;

/**
 * The entrance of the hero and the boss, in three stages, each of which hands over to the next.
 * Skipping runs this same code at once, so the end state is written nowhere else.
 */
@Saveable
final class Cutscene {
  static final Point2D HERO_MARK = point(400, 385);
  static final Point2D BOSS_MARK = point(400, 150);
  static final String CHOICE = "1: the bow, to aim well     2: the sling, to shoot often";

  private Cutscene() {}

  @Coroutine
  static Routine<Void> enter(Scene scene) {
    Co.yield(Routine.tween(0.5, share -> scene.letterbox = share));
    Co.yield(Routine.all(scene.hero.moveTo(HERO_MARK, 1.5), scene.boss.moveTo(BOSS_MARK, 1.8)));
    Co.yield(say(scene, "Choose your weapon. You will yield."));
    return choose(scene);
  }

  /** A skip stops here, because no amount of time can press a key. */
  @Coroutine
  static Routine<Void> choose(Scene scene) {
    scene.caption = CHOICE;
    int choice = Co.await(Routine.select(scene.firstAnswer, scene.secondAnswer)).index();
    scene.hero.weapon = choice == 0 ? Hero.Weapon.BOW : Hero.Weapon.SLING;
    return leave(scene);
  }

  @Coroutine
  static Routine<Void> leave(Scene scene) {
    Co.yield(say(scene, "Only until the next frame."));
    return Routine.tween(0.5, share -> scene.letterbox = 1 - share);
  }

  @Coroutine
  private static Routine<Void> say(Scene scene, String line) {
    for (int length = 1; length <= line.length(); length++) {
      scene.caption = line.substring(0, length);
      Co.yield(Wait.seconds(0.03));
    }
    Co.yield(Wait.seconds(0.8));
    scene.caption = "";
    return Co.done();
  }
}
