package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.awt.Color;
import java.awt.geom.Point2D;
import java.util.Comparator;

/** Goes where the player clicks, and shoots at the nearest enemy unasked. */
final class Hero extends Actor {
  Hero(Scene scene) {
    super(scene, point(400, 540), 14, new Color(0x4FD1C5), 60);
  }

  /** A new order replaces the last: jobs are named after their method, here {@code move}. */
  void walkTo(Point2D target) {
    scope.stop("move");
    scope.start(Tween.move(this, target, position.distance(target) / 250));
  }

  @Coroutine
  @Override
  Routine<Void> behave() {
    while (true) {
      Co.yield(Wait.every(0.25));
      scene.enemies.stream()
          .min(Comparator.comparingDouble(enemy -> position.distance(enemy.position)))
          .ifPresent(enemy -> shoot(angleTo(enemy), 520));
    }
  }
}
