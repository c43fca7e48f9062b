package dev.coyield.examples.game;

import java.awt.Color;
import java.awt.geom.Point2D;

/** A coloured disc on the screen. */
class Sprite {
  final Point2D.Double position;
  final double radius;
  Color color;

  Sprite(Point2D start, double radius, Color color) {
    this.position = new Point2D.Double(start.getX(), start.getY());
    this.radius = radius;
    this.color = color;
  }

  static Point2D point(double x, double y) {
    return new Point2D.Double(x, y);
  }

  final void moveBy(double dx, double dy) {
    position.setLocation(position.x + dx, position.y + dy);
  }

  final double angleTo(Sprite other) {
    return Math.atan2(other.position.y - position.y, other.position.x - position.x);
  }

  final boolean touches(Sprite other) {
    return position.distance(other.position) < radius + other.radius;
  }
}
