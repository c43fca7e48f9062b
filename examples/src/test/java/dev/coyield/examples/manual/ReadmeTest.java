package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;
import java.awt.Point;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the snippets of the README. */
class ReadmeTest {
  private final Scheduler scheduler = new Scheduler();

  @Test
  void aGuardWalksRestsAndFights() {
    Guard guard = new Guard();
    List<Point> route = List.of(new Point(1, 0), new Point(2, 0));
    double delta = 1;
    scheduler.start(guard.patrol(route));
    scheduler.update(delta);
    assertEquals(route.get(1), guard.position);
    assertEquals(7, guard.hp);
  }

  @Test
  void aTurretFiresTwiceASecond() {
    Turret turret = new Turret();
    scheduler.start(turret.fire(3));
    scheduler.update(0.5);
    assertEquals(2, turret.shots);
    assertEquals(9, turret.ammo);
  }

  static class Guard {
    Point position;
    int hp = 10;

    @Coroutine
    Routine<Void> patrol(List<Point> route) {
      for (Point p : route) {
        Co.yield(walkTo(p));
        Co.yield(Wait.seconds(1));
        hp -= Co.await(fight());
      }
      return Co.done();
    }

    @Coroutine
    Routine<Void> walkTo(Point target) {
      position = target;
      return Co.done();
    }

    Routine<Integer> fight() {
      return Co.result(3);
    }
  }

  static class Turret {
    private int ammo = 10;
    private int shots;

    @Coroutine
    Routine<Void> fire(int bursts) {
      for (int i = 0; i < bursts; i++) {
        shoot();
        Co.yield(Wait.seconds(0.5));
        ammo--;
      }
      return Co.done();
    }

    void shoot() {
      shots++;
    }
  }
}
