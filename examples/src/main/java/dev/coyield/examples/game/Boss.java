package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Wait;
import java.awt.Color;

/** Fights in three phases. Each is an endless loop, which is stopped when health runs low. */
@Saveable
final class Boss extends Actor {
  private static final long serialVersionUID = 1;

  String phase = "asleep";

  Boss(Scene scene) {
    super(scene, "boss", point(400, -60), 34, new Color(0xB07CF7), 45);
  }

  @Coroutine
  @Override
  Routine<Void> behave() {
    Co.yield(fight(volleys(), 30));
    Co.yield(fight(rings(), 15));
    return rage();
  }

  @Override
  Runnable remember() {
    Runnable actor = super.remember();
    String oldPhase = phase;
    return () -> {
      actor.run();
      phase = oldPhase;
    };
  }

  /** The phase that loses the race is stopped, with what it has started in {@code Co.scope()}. */
  @Coroutine
  private Routine<Void> fight(Routine<Void> attack, int downToHealth) {
    if (health > downToHealth) {
      Co.yield(Routine.race(attack, Wait.until(() -> health <= downToHealth)));
    }
    return Co.done();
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
    Co.scope().start(pace());
    for (double twist = 0; ; twist += 0.15) {
      for (int i = 0; i < 18; i++) {
        shoot(twist + i * Math.PI / 9, 120);
      }
      Co.yield(Wait.seconds(0.5));
    }
  }

  @Coroutine
  private Routine<Void> pace() {
    while (true) {
      Co.yield(moveTo(point(350, 150), 2));
      Co.yield(moveTo(point(450, 150), 2));
    }
  }

  @Coroutine
  private Routine<Void> rage() {
    phase = "rage";
    color = new Color(0xF2555A);
    for (double angle = 0; ; angle += 0.5) {
      shoot(angle, 170);
      Co.yield(Wait.every(0.05));
    }
  }
}
