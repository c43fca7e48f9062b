package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.Scope;
import dev.coyield.SnapshotException;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What a {@link TestScheduler} does so that a test cannot pass over a fault. */
@Saveable
final class CheckSavesTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final Scope level = scheduler.newScope();

  @Coroutine
  private static Routine<Integer> gamble() {
    Co.yield(Wait.frames(2));
    Random dice = new Random();
    Co.yield();
    return Co.result(dice.nextInt());
  }

  @Test
  void theCallThatRanTheFrameThrows() {
    List<Consumer<TestScheduler>> ways =
        List.of(
            each -> each.advance(Duration.ofSeconds(1)),
            each -> each.simulate(1),
            each -> List.of(1, 2, 3).forEach(frame -> each.update(0.1)));
    for (Consumer<TestScheduler> way : ways) {
      TestScheduler each = new TestScheduler();
      Scope scope = each.newScope();
      each.checkSaves(scope, new SaveIds());
      scope.start(gamble());
      assertThat(assertThrows(SnapshotException.class, () -> way.accept(each)))
          .hasMessageThat()
          .contains("'dice'");
      assertThat(each.frame()).isEqualTo(2);
    }
  }

  @Test
  void aMisfitIsThrownToo() {
    scheduler.checkSaves(level, new SaveIds().putAll(Random.class, dice -> "d6", id -> null));
    level.start(gamble());
    assertThat(assertThrows(SnapshotException.class, () -> scheduler.advanceFrames(3)).routines())
        .hasSize(1);
  }

  @Test
  void itEndsWhenTheScopeCloses() {
    scheduler.checkSaves(level, new SaveIds());
    level.close();
    scheduler.advanceFrames(3);
    assertThat(scheduler.frame()).isEqualTo(3);
    assertThrows(IllegalStateException.class, () -> scheduler.checkSaves(scheduler, new SaveIds()));
  }

  @Coroutine
  private static Routine<Void> failWhenStopped() {
    try {
      Co.yield(Wait.seconds(1));
    } finally {
      Integer.parseInt("stuck");
    }
    return Co.done();
  }

  @Test
  void closeThrowsAFailureThatNoCallHasThrown() {
    scheduler.start(failWhenStopped());
    assertThrows(NumberFormatException.class, scheduler::close);
    assertThat(scheduler.isClosed()).isTrue();
    scheduler.close();
  }
}
