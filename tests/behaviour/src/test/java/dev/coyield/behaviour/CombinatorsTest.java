package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;

class CombinatorsTest extends Stage {
  @Test
  void allKeepsTheOrderAndNulls() {
    Job<String> job = scheduler.start(work("job", null));
    scheduler.start(
        watch("all", Routine.all(work("slow", Wait.frames(2)), Wait.frames(1), job, atOnce())));
    scheduler.start(watch("none", Routine.all(List.of())));
    frames(2);
    expect("none got []", "job leaves", "slow leaves", "all got [slow, null, job, now]");
  }

  @Test
  void theFirstFailureStopsTheRestButNoJob() {
    Job<String> job = scheduler.start(work("job", never()));
    scheduler.start(
        watch(
            "all",
            Routine.all(work("a", never()), job, failAfter(null, "broken"), work("b", null))));
    frames(1);
    expect("a leaves", "b leaves", "all caught broken");
    assertThat(job.state()).isEqualTo(Job.State.ACTIVE);
  }

  @Test
  void aRacerThatWasNeverStartedCountsAsStopped() {
    Routine<String> spare = work("spare", atOnce());
    scheduler.start(watch("race", Routine.race(work("slow", null), atOnce(), spare)));
    expect("slow leaves", "race got now");
    assertThrows(IllegalStateException.class, () -> scheduler.start(spare));
  }

  @Test
  void aFailureWinsARaceToo() {
    scheduler.start(watch("race", Routine.race(failAfter(null, "first"), work("second", null))));
    frames(1);
    expect("second leaves", "race caught first");
    assertThrows(IllegalArgumentException.class, () -> Routine.race(List.of()));
  }

  @Test
  void aLosersFailedCleanUpGoesToOnError() {
    scheduler.start(
        watch("race", Routine.race(guarded(never(), () -> raise("loser")), work("winner", null))));
    frames(1);
    expect("winner leaves", "onError ACTIVE loser", "race got winner");
  }

  @Test
  void aLosersCleanUpMayStopTheWholeJob() {
    Routine<Void> loser = guarded(never(), scheduler::stopAll);
    scheduler.start(
        work("parent", watch("race", Routine.race(loser, Wait.frames(1), work("other", never())))));
    frames(1);
    expect("other leaves", "parent leaves");
  }

  @Test
  void stoppingReachesNestedPartsInnermostFirst() {
    Routine<?> inner = Routine.race(work("a", never()), Routine.timeout(1, work("b", never())));
    Job<?> job = scheduler.start(work("top", Routine.all(work("middle", inner), work("c", null))));
    assertThat(scheduler.jobs()).containsExactly(job);
    job.stop();
    frames(8);
    expect("a leaves", "b leaves", "middle leaves", "c leaves", "top leaves");
  }

  @Test
  void timeoutRunsOnGameTimeAndWorkThatIsDueFirstWins() {
    scheduler.start(watch("tie", Routine.timeout(0.5, Wait.seconds(0.5))));
    scheduler.start(watch("slow", Routine.timeout(0.5, work("slow", Wait.seconds(0.6)))));
    scheduler.start(watch("zero", Routine.timeout(0, atOnce())));
    scheduler.setTimeScale(0);
    frames(9);
    expect("zero got now");
    scheduler.setTimeScale(9);
    frames(1);
    expect("tie got null", "slow leaves", "slow caught RoutineTimeoutException");
  }

  @Test
  void aPartKeepsTheBeatOfItsJob() {
    scheduler.start(
        Routine.of(List.of(Wait.frames(1), Routine.all(note(Wait.every(1), "beat"))).iterator()));
    frames(5);
    expect("beat@4");
  }
}
