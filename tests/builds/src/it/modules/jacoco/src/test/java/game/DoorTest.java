package game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.coyield.Scheduler;
import org.junit.jupiter.api.Test;

class DoorTest {
  @Test
  void opens() {
    assertEquals("click! click! creak", new Scheduler().runBlocking(new Door().open(2)));
  }
}
