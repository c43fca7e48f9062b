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
abstract class Actor extends Sprite {
  private static final long serialVersionUID = 1;

  final Scene scene;

  /** It is also its id in a save, and the name of its scope. */
  final String name;

  final int maxHealth;
  int health;
  transient boolean flashing;

  @SuppressWarnings("NullAway.Init") // The scene sets it, in a new game and after a load.
  transient Scope scope;

  Actor(Scene scene, String name, Point2D start, double radius, Color color, int health) {
    super(start, radius, color);
    this.scene = scene;
    this.name = name;
    this.maxHealth = health;
    this.health = health;
  }

  /** What the actor does in the battle. It can be started at any stage of that. */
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
    return () -> {
      sprite.run();
      health = oldHealth;
    };
  }

  @Override
  public String toString() {
    return name;
  }

  @Coroutine
  @SuppressWarnings("try")
  private Routine<Void> flash() {
    try (Co.Effect white = Co.effect(() -> flashing = true, () -> flashing = false)) {
      Co.yield(Wait.frames(4)); // Frames, so that bullet time does not draw it out.
    }
    return Co.done();
  }

  /** A shot is on the screen exactly while its job lives, through deaths, loads and rewinds. */
  @Coroutine
  @SuppressWarnings("try")
  private Routine<Void> shot(double angle, double speed) {
    Sprite shot = new Sprite(position, 4, color);
    try (Co.Effect shown = Co.effect(() -> scene.shots.add(shot), () -> scene.shots.remove(shot))) {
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
    }
    return Co.done();
  }
}
