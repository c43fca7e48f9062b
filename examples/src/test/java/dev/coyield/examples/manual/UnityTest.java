package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scope;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import org.junit.jupiter.api.Test;

/** Runs the snippet for those who come from Unity. */
class UnityTest {
  private int toggles;

  @Test
  void aLightBlinksAsInUnity() {
    TestScheduler scheduler = new TestScheduler();
    Scope scope = scheduler.newScope();
    scope.start(blink(3));
    scheduler.advanceFrames(59);
    assertEquals(2, toggles);
  }

  @Coroutine
  Routine<Void> blink(int times) {
    for (int i = 0; i < times; i++) {
      toggle();
      Co.yield(Wait.seconds(0.5));
    }
    return Co.done();
  }

  private void toggle() {
    toggles++;
  }
}
