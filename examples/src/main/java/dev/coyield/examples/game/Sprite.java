package dev.coyield.examples.game;

import java.awt.Color;
import java.awt.geom.Point2D;
import java.io.Serializable;
import java.util.List;

/** A coloured disc on the screen. */
class Sprite implements Serializable {
  private static final long serialVersionUID = 1;

  final Point2D.Double position;
  final double radius;
  Color color;

  Sprite(Point2D start, double radius, Color color) {
    this.position = point(start.getX(), start.getY());
    this.radius = radius;
    this.color = color;
  }

  static Point2D.Double point(double x, double y) {
    return new Point2D.Double(x, y);
  }

  static Point2D.Double point(List<?> parts) {
    return point((Double) parts.get(0), (Double) parts.get(1));
  }

  /** The parts of a copy, for {@link #of}. */
  final List<?> parts() {
    return List.of(position.x, position.y, radius, color.getRGB());
  }

  static Sprite of(List<?> parts) {
    return new Sprite(point(parts), (Double) parts.get(2), new Color((Integer) parts.get(3)));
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

  /** Returns what puts every field back as it is now. */
  Runnable remember() {
    Point2D oldPosition = point(position.x, position.y);
    Color oldColor = color;
    return () -> {
      position.setLocation(oldPosition);
      color = oldColor;
    };
  }
}
