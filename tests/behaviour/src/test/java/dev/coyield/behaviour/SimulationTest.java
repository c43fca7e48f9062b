package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Exact time, in {@code simulate} and in frames. */
class SimulationTest extends Stage {
  private final List<String> events = new ArrayList<>();

  @Coroutine
  Routine<Void> sleeper(int id, long[] naps) {
    for (long nap : naps) {
      Co.yield(Wait.of(Duration.ofNanos(nap)));
      events.add(id + "@" + Math.round(Co.time() * 1e9));
    }
    return Co.done();
  }

  private record Event(long time, long order, int id, int nap) {}

  @Test
  void eventsComeAsFromAPriorityQueue() {
    Random random = new Random(1);
    long[][] naps = new long[200][50];
    PriorityQueue<Event> queue =
        new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
    long order = 0;
    for (int id = 0; id < naps.length; id++) {
      Arrays.setAll(naps[id], i -> (long) Math.pow(10, random.nextInt(12)) * random.nextInt(4));
      scheduler.start(sleeper(id, naps[id]));
      queue.add(new Event(naps[id][0], order++, id, 0));
    }
    List<String> expected = new ArrayList<>();
    for (Event event = queue.poll(); event != null; event = queue.poll()) {
      expected.add(event.id + "@" + event.time);
      if (event.nap + 1 < 50) {
        queue.add(
            new Event(
                event.time + naps[event.id][event.nap + 1], order++, event.id, event.nap + 1));
      }
    }
    scheduler.simulate(100);
    assertThat(scheduler.time()).isEqualTo(100);
    scheduler.simulate(Double.POSITIVE_INFINITY);
    assertThat(events).isEqualTo(expected);
    assertThat(scheduler.frame()).isAtMost(expected.size() + 1);
  }

  @Test
  void noTimerIsEarlyAfterAnUpdateEither() {
    scheduler.update(1);
    scheduler.start(sleeper(0, new long[] {3_000}));
    scheduler.start(sleeper(1, new long[] {1_000}));
    scheduler.simulate(2e-6);
    assertThat(events).containsExactly("1@1000001000");
    scheduler.simulate(1);
    assertThat(events).containsExactly("1@1000001000", "0@1000003000");
  }

  @Test
  void framesComeOnlyWhileSomethingCountsThem() {
    scheduler.start(after(Wait.frames(60), () -> log(scheduler.time())));
    scheduler.post(note(atOnce(), "post"));
    scheduler.simulate(1e6);
    expect("post@1", String.valueOf(0.983333333));
    assertThat(scheduler.frame()).isEqualTo(61);
  }

  @Test
  void itReturnsWhenTheScaleBecomesZero() {
    scheduler.setTimeScale(4);
    scheduler.start(after(Wait.seconds(2), () -> scheduler.setTimeScale(0)));
    scheduler.simulate(10);
    assertThat(scheduler.time()).isEqualTo(2);
    assertThat(scheduler.unscaledDeltaTime()).isEqualTo(0.5);
    assertThrows(IllegalStateException.class, () -> scheduler.simulate(1));
    scheduler.setTimeScale(1);
    assertThrows(IllegalArgumentException.class, () -> scheduler.simulate(Double.NaN));
    assertThrows(IllegalArgumentException.class, () -> scheduler.simulate(2e10));
  }

  @Test
  void aLongTimerKeepsItsPlaceAmongShortOnes() {
    scheduler.start(note(Wait.seconds(86_400), "day"));
    scheduler.update(86_399);
    scheduler.start(note(Wait.seconds(0.95), "short"));
    scheduler.update(0.999);
    scheduler.update(0.001);
    expect("short@2", "day@3");
  }

  @Coroutine
  Routine<Void> tweens(int count, boolean rests) {
    for (int i = 0; i < count; i++) {
      Co.yield(Routine.all(Routine.tween(0.3, share -> {})));
      Co.yield(rests ? Wait.lateUpdate() : atOnce());
    }
    log(scheduler.frame());
    return Co.done();
  }

  @Test
  void tweensInOneStepTakeTheSumOfTheirTimes() {
    scheduler.start(tweens(10, false));
    scheduler.start(tweens(10, true));
    frames(20);
    expect("12", "20");
  }
}
