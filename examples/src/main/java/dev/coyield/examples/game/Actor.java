package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.awt.Color;
import java.awt.geom.Point2D;

/** A fighter. All that it does runs in its own scope, and so ends when it dies. */
abstract class Actor extends Sprite {
  final Scene scene;
  final Scope scope;
  final int maxHealth;
  int health;
  boolean flashing;

  Actor(Scene scene, Point2D start, double radius, Color color, int health) {
    super(start, radius, color);
    this.scene = scene;
    this.scope = scene.world.newScope();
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

  @Coroutine
  private Routine<Void> flash() {
    flashing = true;
    Co.yield(Wait.seconds(0.06));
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
        double step = speed * Scheduler.current().deltaTime();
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
