package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Phase;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest extends Stage {
  private int count;

  @Coroutine
  Routine<Void> countEach(Wait wait) {
    while (true) {
      Co.yield(wait);
      count++;
    }
  }

  @Coroutine
  Routine<Void> sleep(double seconds) {
    Co.yield(Wait.seconds(seconds));
    return Co.done();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1 / 30.0, 1 / 60f, 1 / 144.0, 0.02f, 0.1, 1e-6, 1 / 3e5})
  void aSecondTakesAWholeNumberOfFramesAtAnyAge(double delta) {
    for (double age : new double[] {0, 86_400, 3e8}) {
      scheduler.update(age);
      long before = scheduler.frame();
      Job<Void> job = scheduler.start(sleep(1));
      while (!job.isDone()) {
        scheduler.update(delta);
      }
      long expected = Math.round(1 / delta);
      long frames = scheduler.frame() - before;
      // Five microseconds are whole frames of the last two deltas.
      assertThat(frames).isEqualTo(expected - (long) (5.001e-6 / delta));
    }
  }

  @Test
  void anUpdateWaitNeverResumesInTheFrameThatReachedIt() {
    Object[] waits = {
      null,
      Wait.frames(0),
      Wait.frames(-1),
      Wait.seconds(0),
      Wait.seconds(-1),
      Wait.realSeconds(0),
      Wait.until(() -> true),
      Wait.custom(since -> false)
    };
    for (Object wait : waits) {
      long next = scheduler.frame() + 2;
      scheduler.post(note(wait, "posted"));
      scheduler.start(after(Wait.fixedUpdate(), () -> scheduler.start(note(wait, "fixed"))));
      frames(1);
      expect();
      frames(1);
      expect("fixed@" + next, "posted@" + next);
    }
  }

  @Test
  void anUpdateHasAFixedOrder() {
    scheduler.start(note(Wait.endOfFrame(), "end"));
    scheduler.start(note(Wait.lateUpdate(), "late"));
    scheduler.start(note(Wait.whilst(() -> false), "polled"));
    scheduler.start(note(Wait.realSeconds(0), "real"));
    scheduler.start(note(Wait.seconds(0.2), "later"));
    scheduler.start(note(Wait.of(Duration.ofMillis(100)), "sooner"));
    scheduler.start(note(Wait.seconds(0.2), "equal"));
    scheduler.start(note(0, "frame"));
    scheduler.execute(() -> log("task"));
    scheduler.start(note(Wait.fixedUpdate(), "fixed"));
    frames(1);
    expect(
        "fixed@1",
        "task",
        "frame@1",
        "sooner@1",
        "later@1",
        "equal@1",
        "real@1",
        "polled@1",
        "late@1",
        "end@1");
  }

  @Coroutine
  Routine<Void> ticker(String name, Runnable inFirstFrame) {
    Co.yield();
    inFirstFrame.run();
    while (true) {
      Co.yield();
      log(name);
    }
  }

  @Test
  void frameWaitersResumeInTheOrderInWhichTheyYielded() {
    scheduler.start(ticker("a", () -> {}));
    scheduler.start(ticker("b", () -> scheduler.start(note(null, "started by b"))));
    scheduler.start(ticker("c", () -> {}));
    scheduler.start(note(Wait.frames(2), "two frames"));
    scheduler.post(note(null, "posted"));
    frames(2);
    expect("two frames@2", "posted@2", "a", "started by b@2", "b", "c");
  }

  @Test
  void timersWithTheSameDeadlineKeepTheOrderOfYielding() {
    scheduler.start(note(Wait.seconds(1), "long"));
    scheduler.start(
        after(Wait.seconds(0.75), () -> scheduler.start(note(Wait.seconds(0.25), "short"))));
    scheduler.start(note(Wait.every(1), "beat"));
    frames(4);
    expect("long@4", "beat@4", "short@4");
  }

  @Test
  void aLoopResumesOnceInAHugeFrame() {
    scheduler.start(countEach(Wait.seconds(1)));
    scheduler.start(countEach(Wait.every(1)));
    scheduler.update(3600);
    assertThat(count).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"1, 30", "0.1, 60", "0.3333333333333333, 144", "0.7, 50"})
  void everyDoesNotDrift(double period, int rate) {
    scheduler.update(0.123);
    scheduler.start(countEach(Wait.every(period)));
    for (int i = 0; i < 700 * rate; i++) {
      scheduler.update(1.0 / rate);
    }
    assertThat(count).isEqualTo((int) Math.round(700 / period));
  }

  @Test
  void aHugeTimeIsNever() {
    scheduler.start(note(Wait.seconds(Double.POSITIVE_INFINITY), "infinite"));
    scheduler.start(note(Wait.realSeconds(1e30), "real"));
    scheduler.start(note(Wait.every(Double.POSITIVE_INFINITY), "beat"));
    scheduler.start(note(Wait.of(Duration.ofSeconds(Long.MAX_VALUE)), "duration"));
    scheduler.update(1e9);
    scheduler.pause();
    scheduler.resume();
    scheduler.update(1e300);
    scheduler.update(1);
    assertThat(scheduler.jobs()).hasSize(4);
  }

  @Test
  void badNumbersAreRefused() {
    List<Runnable> calls =
        List.of(
            () -> Wait.seconds(Double.NaN),
            () -> Wait.every(0),
            () -> Wait.every(Double.NaN),
            () -> scheduler.start(Routine.timeout(Double.NaN, never())),
            () -> scheduler.update(-1),
            () -> scheduler.beginFrame(Double.NaN),
            () -> scheduler.setTimeScale(Double.NaN),
            () -> scheduler.setFixedStep(0),
            () -> scheduler.setMaxDelta(-1),
            () -> scheduler.runBlocking(sleep(0), Double.NaN));
    calls.forEach(call -> assertThrows(IllegalArgumentException.class, call::run));
    assertThat(scheduler.frame()).isEqualTo(0);
    scheduler.start(watch("nan", sleep(Double.NaN)));
    expect("nan caught IllegalArgumentException");
  }

  @Test
  void aMeasuredDeltaStartsAtZeroAndIsCapped() {
    nanos = -5_000_000_000L;
    scheduler.update();
    assertThat(scheduler.deltaTime()).isEqualTo(0.0);
    nanos += 9_000_000_000L;
    scheduler.setTimeScale(3);
    scheduler.update();
    assertThat(scheduler.unscaledDeltaTime()).isEqualTo(1 / 3.0);
    assertThat(scheduler.time()).isEqualTo(1.0);
  }

  @Test
  void fixedStepsRunOnScaledTimeAndDropTheirBacklog() {
    scheduler.start(countEach(Wait.fixedUpdate()));
    for (int i = 0; i < 1000; i++) {
      scheduler.update(0.02f);
    }
    assertThat(count).isEqualTo(1000);
    scheduler.setTimeScale(0.5);
    scheduler.update(0.2);
    assertThat(count).isEqualTo(1005);
    scheduler.update(100);
    scheduler.update(0);
    assertThat(count).isEqualTo(1021);
  }

  @Test
  void anEngineCountsItsOwnFixedSteps() {
    scheduler.start(after(Wait.fixedUpdate(), () -> log(scheduler.deltaTime())));
    scheduler.start(countEach(Wait.fixedUpdate()));
    scheduler.beginFrame(0.001);
    scheduler.run(Phase.FIXED_UPDATE);
    scheduler.run(Phase.FIXED_UPDATE);
    expect("0.02");
    assertThat(count).isEqualTo(2);
    assertThat(scheduler.deltaTime()).isEqualTo(0.001);
  }

  @Test
  void aConditionIsPolledOnceAnUpdateAndThrowsInTheRoutine() {
    scheduler.start(watch("door", Wait.until(() -> ++count == 3 && raise("sensor"))));
    assertThat(count).isEqualTo(0);
    frames(2);
    assertThat(count).isEqualTo(2);
    frames(1);
    expect("door caught sensor");
  }

  @Test
  void oneCustomWaitServesManyAndMayBeBuiltFromOthers() {
    Wait both =
        Wait.custom(
            since -> Wait.seconds(0.5).keepWaiting(since) || Wait.frames(1).keepWaiting(since));
    scheduler.start(note(both, "first"));
    frames(1);
    scheduler.start(note(both, "second"));
    frames(2);
    expect("first@2", "second@3");
  }
}
