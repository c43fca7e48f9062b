package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;

abstract class Expressions {
  int health;

  abstract int aim();

  abstract void hit(int where, int power);

  abstract Routine<Integer> roll();

  @Coroutine
  Routine<Boolean> attack() {
    int bonus = Co.await(roll());
    hit(aim(), Co.await(roll()) + bonus);
    health -= Co.await(roll());
    return Co.result(health > 0 && Co.await(roll()) > 3);
  }
}
