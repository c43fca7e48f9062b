package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Awaitable;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Wait;
import org.junit.jupiter.api.Test;

class StoppingTest extends Stage {
  private Job<?> job;

  @Coroutine
  Routine<Void> catching(Object wait) {
    try {
      Co.yield(wait);
    } catch (Throwable t) {
      log("caught " + describe(t));
    } finally {
      log("parent leaves");
    }
    log("parent goes on");
    return Co.done();
  }

  @Test
  void aStoppedParentUnwindsHoweverItsChildEnds() {
    job = scheduler.start(catching(guarded(never(), () -> raise("clean-up"))));
    job.stop();
    expect("parent leaves", "onError STOPPED clean-up");
    assertThat(job.failure()).isNull();
    job.stop();
  }

  @Coroutine
  Routine<Void> suspendsInFinally(boolean fail) {
    try {
      if (fail) {
        raise("pending");
      }
      Co.yield();
    } finally {
      Co.yield(Co.result(1));
      Co.yield(never());
    }
    return Co.done();
  }

  @Test
  void aSuspensionDuringAKillThrows() {
    scheduler.start(catching(suspendsInFinally(false))).kill();
    expect("parent leaves", "onError STOPPED IllegalStateException");
  }

  @Test
  void aKillInsideAFinallyReportsThePendingException() {
    scheduler.start(catching(suspendsInFinally(true))).kill();
    expect("parent leaves", "onError STOPPED pending");
  }

  @Coroutine
  Routine<Void> stopsItself() {
    Co.yield();
    job.stop();
    log("marked");
    Co.await(logged(atOnce()));
    log("unreached");
    return Co.done();
  }

  private Awaitable<String> logged(Awaitable<String> operand) {
    log("operand");
    return operand;
  }

  @Test
  void anExecutingJobUnwindsAtItsNextAwaitEvenOfSomethingFinished() {
    job = scheduler.start(catching(stopsItself()));
    frames(1);
    expect("marked", "operand", "parent leaves");
    assertThat(job.state()).isEqualTo(Job.State.STOPPED);
  }

  @Test
  void aMarkedJobIsStoppedWhetherItsRoutineReturnsOrThrows() {
    job = scheduler.start(after(null, () -> job.stop()));
    frames(1);
    assertThat(job.state()).isEqualTo(Job.State.STOPPED);
    job =
        scheduler.start(
            catching(
                after(
                    null,
                    () -> {
                      job.stop();
                      raise("late");
                    })));
    frames(1);
    expect("parent leaves", "onError STOPPED late");
  }

  @Test
  void aJobIsExecutingWhileOneOfItsPartsIs() {
    Runnable stop =
        () -> {
          job.stop();
          log("stop returned");
        };
    job =
        scheduler.start(
            catching(Routine.all(work("a", never()), after(null, stop), work("b", never()))));
    frames(1);
    expect("stop returned", "a leaves", "b leaves", "parent leaves");
  }

  @Test
  void aConditionMayStopItsOwnJob() {
    job =
        scheduler.start(
            catching(
                Wait.until(
                    () -> {
                      job.stop();
                      return false;
                    })));
    scheduler.start(note(Wait.until(() -> true), "next"));
    frames(1);
    expect("parent leaves", "next@1");
  }

  @Test
  void aJobThatIsDueInThisFrameCanStillBeStopped() {
    for (Object wait :
        new Object[] {
          null, Wait.frames(2), Wait.seconds(0.1), Wait.until(() -> true), Wait.lateUpdate()
        }) {
      scheduler.start(after(wait, () -> job.stop()));
      job = scheduler.start(note(wait, "victim"));
      scheduler.start(after(wait, () -> log("survivor")));
      frames(2);
      expect("survivor");
    }
  }

  @Coroutine
  Generator<Object> script() {
    try {
      Co.yield(Wait.frames(2));
      Co.yield(failAfter(null, "step"));
    } finally {
      log("script closed");
    }
    return Co.done();
  }

  @Test
  void routineOfClosesItsGeneratorWhenStoppedOrFailed() {
    job = scheduler.start(Routine.of(script()));
    assertThat(job.name()).isEqualTo("script");
    job.stop();
    expect("script closed");
    scheduler.start(catching(script()));
    frames(3);
    expect("script closed", "caught step", "parent leaves", "parent goes on");
  }

  @Test
  void aRoutineRunsOnce() {
    Routine<String> routine = work("once", null);
    scheduler.start(routine);
    assertThrows(IllegalStateException.class, () -> scheduler.start(routine));
    assertThrows(IllegalStateException.class, () -> scheduler.post(routine));
    scheduler.start(watch("await", routine));
    scheduler.start(watch("all", Routine.all(work("other", null), routine)));
    frames(1);
    expect(
        "await caught IllegalStateException",
        "other leaves",
        "all caught IllegalStateException",
        "once leaves");
  }
}
