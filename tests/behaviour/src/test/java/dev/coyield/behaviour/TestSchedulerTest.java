package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Signal;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TestSchedulerTest {
  private final TestScheduler scheduler = new TestScheduler();

  @Coroutine
  static Routine<String> waitFor(Object wait) {
    Co.yield(wait);
    return Co.result("done");
  }

  @Coroutine
  static Routine<Void> broken() throws IOException {
    Co.yield();
    throw new IOException("broken");
  }

  @Test
  void advanceMovesBothClocksByExactlyThatMuch() {
    Job<?> game = scheduler.start(waitFor(Wait.seconds(1.01)));
    Job<?> real = scheduler.start(waitFor(Wait.realSeconds(1.01)));
    scheduler.advance(Duration.ofSeconds(1));
    assertThat(scheduler.frame()).isEqualTo(60);
    assertThat(scheduler.jobs()).containsExactly(game, real);
    scheduler.advance(Duration.ofMillis(10));
    assertThat(scheduler.time()).isEqualTo(1.01);
    assertThat(scheduler.jobs()).isEmpty();
  }

  @Test
  void framesTakeTheTimeThatWasGiven() {
    TestScheduler slow = new TestScheduler(Duration.ofMillis(100));
    slow.advanceFrames(3);
    assertThat(slow.runUntilDone(waitFor(Wait.seconds(1)), 10)).isEqualTo("done");
    assertThat(slow.time()).isEqualTo(1.3);
  }

  @Test
  void eachFailureIsThrownOnce() throws IOException {
    assertThrows(IOException.class, () -> scheduler.runUntilDone(broken()));
    scheduler.start(broken());
    scheduler.start(broken());
    assertThat(assertThrows(IOException.class, () -> scheduler.advanceFrames(5)).getSuppressed())
        .hasLength(1);
    scheduler.advanceFrames(1);
    assertThat(scheduler.frame()).isEqualTo(3);
  }

  @Test
  void aHangShowsTheDump() {
    var hang =
        assertThrows(AssertionError.class, () -> scheduler.runUntilDone(waitFor(new Signal<>())));
    assertThat(hang).hasMessageThat().contains("100000 frames");
    assertThat(hang).hasMessageThat().contains("waits for a Signal");
    assertThat(hang).hasMessageThat().containsMatch("waitFor\\(TestSchedulerTest.java:\\d+\\)");
  }
}
