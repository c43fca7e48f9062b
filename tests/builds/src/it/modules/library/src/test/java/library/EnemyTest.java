package library;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import org.junit.jupiter.api.Test;

/** Maven patches this class into the named module. */
class EnemyTest {
  @Coroutine
  private Routine<Integer> duel(Enemy enemy) {
    return Co.result(Co.await(enemy.attack()) + 1);
  }

  @Test
  void aTestHasCoroutinesOfItsOwn() {
    assertEquals(3, new Scheduler().runBlocking(duel(new Enemy())));
  }
}
