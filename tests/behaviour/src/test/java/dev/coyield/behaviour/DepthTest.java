package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Signal;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes that would overflow the stack, or take hours, if the runtime recursed or rescanned. */
@Timeout(300)
class DepthTest extends Stage {
  private static final int DEPTH = 100_000;

  private int cleaned;

  @Coroutine
  Routine<Void> nest(int depth, Function<Routine<Void>, Object> wrap, Object innermost) {
    try {
      Co.yield(depth == 0 ? innermost : wrap.apply(nest(depth - 1, wrap, innermost)));
    } finally {
      cleaned++;
    }
    return Co.done();
  }

  private static Function<Routine<Void>, Object> nesting(String kind) {
    return switch (kind) {
      case "all" -> child -> Routine.all(child);
      case "race" -> child -> Routine.race(child, never());
      case "timeout" -> child -> Routine.timeout(9, child);
      case "iterator" -> child -> List.of(child).iterator();
      default -> child -> child;
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "all", "race", "timeout", "iterator"})
  void nestingFinishesFailsPausesAndStops(String kind) {
    Job<Void> finishing = scheduler.start(nest(DEPTH, nesting(kind), null));
    scheduler.pause();
    scheduler.resume();
    assertThat(scheduler.dump().length()).isLessThan(1000 * DEPTH);
    frames(1);
    assertThat(finishing.state()).isEqualTo(Job.State.COMPLETED);
    Job<Void> failing = scheduler.start(nest(DEPTH, nesting(kind), failAfter(null, "deep")));
    frames(1);
    expect("onError FAILED deep");
    assertThat(failing.failure().getStackTrace().length).isLessThan(1024);
    scheduler.start(nest(DEPTH, nesting(kind), null)).stop();
    assertThat(cleaned).isEqualTo(3 * (DEPTH + 1));
  }

  @Test
  void aChainOfWaitersPassesOnAFailure() {
    Job<Void> last = scheduler.start(failAfter(null, "first"));
    for (int i = 0; i < DEPTH; i++) {
      last = scheduler.start(guarded(last, () -> cleaned++));
    }
    frames(1);
    assertThat(cleaned).isEqualTo(DEPTH);
    expect("onError FAILED first");
  }

  @Test
  void aChainOfSignalsFires() {
    Signal<Integer> first = new Signal<>();
    Signal<Integer> signal = first;
    for (int i = 0; i < DEPTH; i++) {
      Signal<Integer> next = new Signal<>();
      scheduler.start(after(signal, () -> next.fire(++cleaned)));
      signal = next;
    }
    scheduler.start(watch("last", signal));
    first.fire(0);
    expect("last got " + DEPTH);
  }

  @Coroutine
  Routine<Void> spawn(int depth) {
    try {
      if (depth > 1) {
        Co.scope().post(spawn(depth - 1));
      }
      Co.yield(never());
    } finally {
      cleaned++;
    }
    return Co.done();
  }

  @Test
  void jobsInsideJobsPauseAndStop() {
    Job<Void> root = scheduler.start(spawn(DEPTH));
    frames(DEPTH);
    root.pause();
    assertThat(scheduler.jobs().get(DEPTH - 1).state()).isEqualTo(Job.State.PAUSED);
    root.stop();
    assertThat(cleaned).isEqualTo(DEPTH);
    assertThat(scheduler.jobs()).isEmpty();
  }
}
