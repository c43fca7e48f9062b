package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.awt.Color;
import java.awt.geom.Point2D;

/** A fighter. All that it does runs in its own scope, and so ends when it dies. */
@Saveable
@SuppressWarnings("serial") // Every scope but a scheduler can be serialised.
abstract class Actor extends Sprite {
  private static final long serialVersionUID = 1;

  final Scene scene;
  final Scope scope;
  final int maxHealth;
  int health;
  boolean flashing;

  Actor(Scene scene, Scope side, Point2D start, double radius, Color color, int health) {
    super(start, radius, color);
    this.scene = scene;
    this.scope = side.newScope();
    this.maxHealth = health;
    this.health = health;
  }

  /** What the actor does once the battle starts. */
  abstract Routine<Void> behave();

  final boolean isAlive() {
    return health > 0;
  }

  final void hit() {
    health--;
    if (isAlive()) {
      scope.stop("flash");
      scope.start(flash());
    } else {
      scope.close();
      scene.bury(this);
    }
  }

  final void shoot(double angle, double speed) {
    scope.start(shot(angle, speed));
  }

  /** Eases from wherever the actor is when this starts to run. */
  @Coroutine
  final Routine<Void> moveTo(Point2D target, double seconds) {
    double x = position.x;
    double y = position.y;
    return Routine.tween(
        seconds,
        share -> {
          double eased = share * share * (3 - 2 * share);
          position.setLocation(x + eased * (target.getX() - x), y + eased * (target.getY() - y));
        });
  }

  @Override
  Runnable remember() {
    Runnable sprite = super.remember();
    int oldHealth = health;
    boolean wasFlashing = flashing;
    return () -> {
      sprite.run();
      health = oldHealth;
      flashing = wasFlashing;
    };
  }

  @Coroutine
  private Routine<Void> flash() {
    flashing = true;
    Co.yield(Wait.frames(4)); // Frames, so that bullet time does not draw it out.
    flashing = false;
    return Co.done();
  }

  /** The finally block also takes the shot off the screen when its shooter dies. */
  @Coroutine
  private Routine<Void> shot(double angle, double speed) {
    Sprite shot = new Sprite(position, 4, color);
    scene.effects.add(shot);
    try {
      while (Scene.BOUNDS.contains(shot.position)) {
        Co.yield();
        double step = speed * Co.deltaTime();
        shot.moveBy(step * Math.cos(angle), step * Math.sin(angle));
        for (Actor foe : scene.foesOf(this)) {
          if (shot.touches(foe)) {
            foe.hit();
            return Co.done();
          }
        }
      }
    } finally {
      scene.effects.remove(shot);
    }
    return Co.done();
  }
}
