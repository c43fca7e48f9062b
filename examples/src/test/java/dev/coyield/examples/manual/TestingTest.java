package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Runs the snippet of the page on testing. */
class TestingTest {
  @Test
  void theDoorClosesAfterFiveSeconds() {
    TestScheduler scheduler = new TestScheduler();
    Door door = new Door();
    scheduler.start(door.openBriefly());

    scheduler.advance(Duration.ofMillis(4_900));
    assertTrue(door.isOpen());
    scheduler.advance(Duration.ofMillis(100));
    assertFalse(door.isOpen());
  }

  static class Door {
    private boolean isOpen;

    boolean isOpen() {
      return isOpen;
    }

    @Coroutine
    Routine<Void> openBriefly() {
      isOpen = true;
      Co.yield(Wait.seconds(5));
      isOpen = false;
      return Co.done();
    }
  }
}
