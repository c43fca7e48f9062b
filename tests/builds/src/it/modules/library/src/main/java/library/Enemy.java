package library;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;

public class Enemy {
  protected int strength = 2;

  @Coroutine
  public Routine<Integer> attack() {
    Co.yield();
    return Co.result(strength);
  }

  @Coroutine
  public Routine<Integer> attackTwice() {
    return Co.result(Co.await(attack()) + Co.await(attack()));
  }
}
