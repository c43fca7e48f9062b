package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import java.awt.geom.Point2D;
import java.util.function.DoubleConsumer;

/** Changes that take game time, and so follow pause and slow motion. */
final class Tween {
  private Tween() {}

  /** Gives {@code apply} a value each frame that eases from 0 to exactly 1. */
  @Coroutine
  static Routine<Void> over(double seconds, DoubleConsumer apply) {
    for (double elapsed = 0; elapsed < seconds; elapsed += Scheduler.current().deltaTime()) {
      double t = elapsed / seconds;
      apply.accept(t * t * (3 - 2 * t));
      Co.yield();
    }
    apply.accept(1);
    return Co.done();
  }

  /** A coroutine too, so that it starts from where the sprite is when it runs. */
  @Coroutine
  static Routine<Void> move(Sprite sprite, Point2D to, double seconds) {
    double x = sprite.position.x;
    double y = sprite.position.y;
    return over(
        seconds,
        t -> sprite.position.setLocation(x + t * (to.getX() - x), y + t * (to.getY() - y)));
  }
}
