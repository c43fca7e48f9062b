package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.coyield.Scheduler;
import org.junit.jupiter.api.Test;

class BossTest {
  @Test
  void aLibrarysCoroutineCallsTheOverride() {
    assertEquals(30 + 40, new Scheduler().runBlocking(new Boss().attackTwice()));
  }
}
