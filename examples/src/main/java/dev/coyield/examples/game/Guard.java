package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Wait;
import java.awt.Color;
import java.awt.geom.Point2D;
import java.util.List;

/** Walks its route, and shoots at the hero from each corner. */
@Saveable
final class Guard extends Actor {
  private static final long serialVersionUID = 1;
  private static final double SPEED = 110;

  final Point2D.Double[] route;

  Guard(Scene scene, String name, Point2D.Double... route) {
    super(scene, name, route[0], 13, new Color(0xF2B84B), 6);
    this.route = route;
  }

  @Coroutine
  @Override
  Routine<Void> behave() {
    while (true) {
      for (Point2D corner : List.of(route)) {
        Co.yield(moveTo(corner, position.distance(corner) / SPEED));
        Co.yield(Wait.seconds(0.4));
        shoot(angleTo(scene.hero), 160);
      }
    }
  }
}
