package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.awt.Color;
import java.awt.geom.Point2D;
import java.util.List;

/** Walks its route, and shoots at the hero from each corner. */
final class Guard extends Actor {
  private static final double SPEED = 110;

  final List<Point2D> route;

  Guard(Scene scene, List<Point2D> route) {
    super(scene, route.get(0), 13, new Color(0xF2B84B), 6);
    this.route = route;
  }

  @Coroutine
  @Override
  Routine<Void> behave() {
    while (true) {
      for (Point2D corner : route) {
        Co.yield(Tween.move(this, corner, position.distance(corner) / SPEED));
        Co.yield(Wait.seconds(0.4));
        shoot(angleTo(scene.hero), 160);
      }
    }
  }
}
