package app;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import library.Enemy;

class Boss extends Enemy {
  @Coroutine
  @Override
  public Routine<Integer> attack() {
    strength++;
    return Co.result(10 * Co.await(super.attack()));
  }
}
