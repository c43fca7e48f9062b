package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.awt.Color;

/** Fights in three phases. Each is an endless loop, which a race ends when health runs low. */
final class Boss extends Actor {
  String phase = "asleep";

  Boss(Scene scene) {
    super(scene, point(400, -60), 34, new Color(0xB07CF7), 45);
  }

  @Coroutine
  @Override
  Routine<Void> behave() {
    Co.yield(Routine.race(volleys(), Wait.until(() -> health <= 30)));
    Co.yield(Routine.race(rings(), Wait.until(() -> health <= 15)));
    return rage();
  }

  @Coroutine
  private Routine<Void> volleys() {
    phase = "volleys";
    while (true) {
      Co.yield(Wait.seconds(1.5));
      for (int i = 0; i < 3; i++) {
        shoot(angleTo(scene.hero), 200);
        Co.yield(Wait.seconds(0.15));
      }
    }
  }

  @Coroutine
  private Routine<Void> rings() {
    phase = "rings";
    for (double twist = 0; ; twist += 0.15) {
      for (int i = 0; i < 18; i++) {
        shoot(twist + i * Math.PI / 9, 120);
      }
      Co.yield(Wait.seconds(0.5));
    }
  }

  @Coroutine
  private Routine<Void> rage() {
    phase = "rage";
    color = new Color(0xF2555A);
    Co.scope().start(pace());
    for (double angle = 0; ; angle += 0.5) {
      shoot(angle, 170);
      Co.yield(Wait.every(0.05));
    }
  }

  @Coroutine
  private Routine<Void> pace() {
    while (true) {
      Co.yield(Tween.move(this, point(320, 150), 1.5));
      Co.yield(Tween.move(this, point(480, 150), 1.5));
    }
  }
}
