package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Awaitable;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PausingTest extends Stage {
  private Job<?> job;

  @Test
  void noWaitRunsDown() {
    List<Awaitable<?>> waits =
        List.of(
            Wait.frames(3),
            Wait.seconds(0.75),
            Wait.realSeconds(0.75),
            Wait.every(0.75),
            Wait.custom(since -> since.frames() < 3),
            Wait.custom(since -> since.seconds() < 0.75),
            Wait.custom(since -> since.realSeconds() < 0.75),
            Routine.race(Routine.all(Wait.seconds(0.75))),
            watch("limit", Routine.timeout(0.75, never())));
    waits.forEach(wait -> scheduler.start(after(wait, () -> {})));
    frames(1);
    scheduler.pause();
    frames(10);
    scheduler.resume();
    frames(1);
    assertThat(scheduler.jobs()).hasSize(waits.size());
    frames(1);
    assertThat(scheduler.jobs()).isEmpty();
    expect("limit caught RoutineTimeoutException");
  }

  @Test
  void aValueThatArrivesIsKeptForTheUpdateAfterResume() {
    Signal<String> signal = new Signal<>();
    CompletableFuture<String> future = new CompletableFuture<>();
    Scope scope = scheduler.newScope();
    scope.start(watch("signal", signal));
    scope.start(watch("future", Routine.from(future)));
    scope.start(watch("job", scheduler.start(failAfter(null, "unreported"))));
    scope.pause();
    signal.fire("first");
    signal.fire("second");
    future.complete("value");
    frames(2);
    scope.resume();
    expect();
    frames(1);
    expect("signal got first", "future got value", "job caught unreported");
  }

  @Test
  void aJobRunsOnlyIfNothingAboveItIsPaused() {
    Scope outer = scheduler.newScope();
    outer.pause();
    job = outer.newScope().start(note(atOnce(), "ran"));
    Job<?> posted = outer.post(note(atOnce(), "posted"));
    assertThat(posted.state()).isEqualTo(Job.State.PAUSED);
    job.pause();
    job.resume();
    assertThat(job.state()).isEqualTo(Job.State.PAUSED);
    job.pause();
    frames(1);
    outer.resume();
    frames(1);
    expect("posted@2");
    job.resume();
    frames(1);
    expect("ran@3");
  }

  @Test
  void resumingInMidFrameTakesEffectInTheNextUpdate() {
    job = scheduler.start(note(Wait.lateUpdate(), "late"));
    job.pause();
    scheduler.start(after(null, job::resume));
    frames(2);
    expect("late@2");
  }

  @Test
  void aPauseKeepsTheOrderOfFrameWaiters() {
    scheduler.start(note(null, "a"));
    job = scheduler.start(note(null, "b"));
    scheduler.start(note(null, "c"));
    job.pause();
    job.resume();
    frames(1);
    expect("a@1", "b@1", "c@1");
  }

  @Coroutine
  Routine<Void> pausesItself() {
    Co.yield();
    job.pause();
    log("goes on");
    Co.yield(note(atOnce(), "child"));
    return Co.done();
  }

  @Test
  void anExecutingJobPausesAtItsNextSuspensionPoint() {
    job = scheduler.start(pausesItself());
    frames(2);
    expect("goes on");
    job.resume();
    frames(1);
    expect("child@3");
  }

  @Coroutine
  Routine<Void> metronome() {
    while (true) {
      Co.yield(Wait.every(1));
      log(scheduler.frame());
    }
  }

  @Test
  void beatsStayEvenAfterAPause() {
    job = scheduler.start(metronome());
    frames(1);
    job.pause();
    frames(2);
    job.resume();
    frames(7);
    expect("6", "10");
  }

  @Test
  void aPausedJobCleansUpWhenStopped() {
    job = scheduler.start(Routine.all(work("a", null), work("b", Wait.seconds(1))));
    job.pause();
    job.stop();
    expect("a leaves", "b leaves");
  }
}
