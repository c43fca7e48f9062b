package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

/** Clean-up that waits, and what waits for it. */
class CleanUpTest extends Stage {
  private final Scope scope = scheduler.newScope();
  private Job<?> job;

  @Coroutine
  Routine<String> lingering(String name, Object wait, Object cleanUp) {
    try {
      Co.yield(wait);
      return Co.result(name);
    } finally {
      log(name + " begins");
      Co.yield(cleanUp);
      log(name + " ends");
    }
  }

  @Test
  void aJobIsLiveUntilItsCleanUpHasEnded() {
    job = scope.start(lingering("a", never(), Wait.frames(2)));
    scheduler.start(watch("joiner", job.join()));
    scheduler.start(watch("scope", scope.join()));
    job.pause();
    job.stop();
    job.stop();
    frames(1);
    expect("a begins");
    assertThat(job.state()).isEqualTo(Job.State.ACTIVE);
    assertThat(job.isStopping()).isTrue();
    frames(1);
    expect("a ends", "joiner got STOPPED", "scope got null");
    assertThat(job.isStopping()).isFalse();
  }

  @Test
  void aStopWaitsForAFinallyAndThePartsUnderIt() {
    job =
        scope.start(
            watch("outer", lingering("a", atOnce(), Routine.all(work("part", Wait.frames(2))))));
    job.stop();
    expect("a begins");
    frames(2);
    expect("part leaves", "a ends");
    assertThat(job.state()).isEqualTo(Job.State.STOPPED);
  }

  @Test
  void aTimeoutInsideCleanUpStillStopsItsWork() {
    scope
        .start(lingering("a", never(), watch("limit", Routine.timeout(0.5, work("slow", never())))))
        .stop();
    frames(2);
    expect("a begins", "slow leaves", "limit caught RoutineTimeoutException", "a ends");
  }

  @Coroutine
  Routine<Void> stopsItsJob() {
    Co.yield();
    job.stop();
    try {
      Co.yield(never());
    } finally {
      Co.yield(Wait.frames(2));
      log("stopper ends");
    }
    return Co.done();
  }

  @Test
  void aPartThatStopsItsOwnJobAndThenWaitsGetsItsSiblingsStopped() {
    job =
        scope.start(
            Routine.all(work("left", never()), Routine.all(stopsItsJob()), work("right", never())));
    frames(1);
    expect("left leaves", "right leaves");
    frames(2);
    expect("stopper ends");
    assertThat(job.state()).isEqualTo(Job.State.STOPPED);
  }

  @Coroutine
  Routine<String> withBackground(Routine<?> background, Object wait) {
    Co.scope().start(background);
    Co.yield(wait);
    return Co.result("result");
  }

  @Test
  void aStopAfterTheRoutinesHaveEndedDoesNotChangeTheEnding() {
    job = scope.start(withBackground(lingering("b", never(), never()), atOnce()));
    job.stop();
    expect("b begins");
    assertThat(job.isDone()).isFalse();
    job.kill();
    assertThat(job.result()).isEqualTo("result");
  }

  @Test
  void aStoppedPartTakesTheJobsOfItsFinishedPartsAlong() {
    Routine<?> work = Routine.all(withBackground(lingering("b", never(), null), atOnce()), never());
    scope.start(watch("limit", Routine.timeout(0.25, work)));
    frames(1);
    expect("b begins");
    frames(1);
    expect("b ends", "limit caught RoutineTimeoutException");
  }

  @Coroutine
  Routine<Void> racesAnAcceptor() {
    Scope sessions = Co.scope().newScope();
    Runnable accept =
        () -> {
          sessions.start(work("session", never()));
          Co.scope().newScope().start(work("helper", never()));
        };
    Co.yield(Routine.race(Routine.all(after(atOnce(), accept), never()), atOnce()));
    Co.yield(never());
    return Co.done();
  }

  @Test
  void aStoppedPartLeavesTheJobsOfAnOlderScopeAlone() {
    scope.start(racesAnAcceptor());
    expect("helper leaves");
  }

  @Coroutine
  Routine<Void> chain(int length) {
    Co.yield();
    if (length > 0) {
      Co.scope().post(chain(length - 1));
    }
    Co.yield(never());
    return Co.done();
  }

  @Test
  void aLongChainOfBackgroundScopesIsStoppedWithoutRecursion() {
    job = scope.start(chain(30_000));
    frames(60_002);
    assertThat(scope.jobs()).hasSize(30_001);
    scheduler.start(
        after(
            atOnce(),
            () -> {
              job.stop();
              log(job.state() + " " + scope.jobs().size());
            }));
    expect("STOPPED 0");
  }

  @Test
  void aClosedScopeRunsAtItsParentsSpeedWhateverHeldIt() {
    job = scope.start(lingering("a", never(), Wait.seconds(0.5)));
    scope.setTimeScale(0);
    scope.hold();
    scope.pause();
    scope.close();
    frames(2);
    expect("a begins", "a ends");
  }

  @Test
  void onlyAJobOfTheStoppedNameInThatScopeWaits() {
    scope.start("talk", lingering("old", never(), null));
    scope.stop("talk");
    Job<?> second = scope.start("talk", note(atOnce(), "second"));
    scope.stop("talk");
    scope.start("talk", note(atOnce(), "third"));
    scheduler.start("talk", note(atOnce(), "elsewhere"));
    frames(1);
    expect("old begins", "elsewhere@0", "old ends", "third@1");
    assertThat(second.state()).isEqualTo(Job.State.STOPPED);
  }

  @Test
  void closingTheSchedulerKillsAndThenRunsItsTasks() {
    scope.start(lingering("a", never(), null));
    scheduler.execute(() -> log("task"));
    scheduler.close();
    expect("a begins", "onError STOPPED IllegalStateException", "task");
    assertThrows(RejectedExecutionException.class, () -> scheduler.execute(() -> {}));
  }

  @Test
  void aSecondInterruptKills() {
    Runnable interrupt = Thread.currentThread()::interrupt;
    Routine<?> cleanUp = Routine.all(after(atOnce(), interrupt), work("stuck", never()));
    Routine<?> main = lingering("main", Routine.all(after(atOnce(), interrupt), never()), cleanUp);
    assertThrows(CancellationException.class, () -> scheduler.runBlocking(main));
    assertThat(Thread.interrupted()).isTrue();
    expect("main begins", "stuck leaves");
  }
}
