package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Wait;
import java.awt.Color;
import java.awt.geom.Point2D;
import java.util.Comparator;

/** Goes where the player clicks, and shoots at the nearest enemy unasked. */
@Saveable
final class Hero extends Actor {
  private static final long serialVersionUID = 1;

  /** What the player chose in the cutscene. */
  enum Weapon {
    NONE,
    BOW,
    SLING
  }

  Weapon weapon = Weapon.NONE;

  Hero(Scene scene) {
    super(scene, "hero", point(-30, 385), 14, new Color(0x4FD1C5), 60);
  }

  /** A new order replaces the last, since a job is named after its method. */
  void walkTo(Point2D target) {
    scope.stop("moveTo");
    scope.start(moveTo(target, position.distance(target) / 250));
  }

  @Coroutine
  @Override
  Routine<Void> behave() {
    while (true) {
      Co.yield(Wait.every(weapon == Weapon.BOW ? 0.24 : 0.15));
      scene.enemies.stream()
          .min(Comparator.comparingDouble(enemy -> position.distance(enemy.position)))
          .ifPresent(enemy -> shoot(angleTo(enemy), weapon == Weapon.BOW ? 520 : 260));
    }
  }

  @Override
  Runnable remember() {
    Runnable actor = super.remember();
    Weapon oldWeapon = weapon;
    return () -> {
      actor.run();
      weapon = oldWeapon;
    };
  }
}
