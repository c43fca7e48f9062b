package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.JobInfo;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.RoutineInfo;
import dev.coyield.Scope;
import dev.coyield.ScopeInfo;
import dev.coyield.Wait;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What {@code inspect} and {@code dump} say of scopes, jobs and waits. */
class InspectTest extends Stage {
  private static final int DEPTH = 20_000;

  @Coroutine
  static Routine<Object> keep(Object value) {
    Co.yield(never());
    return Co.result(value);
  }

  @Coroutine
  static Routine<Void> waitFor(Object wait) {
    Co.yield(wait);
    return Co.done();
  }

  @Coroutine
  static Routine<Void> cleanUpSlowly() {
    try {
      Co.yield(never());
    } finally {
      Co.yield(Wait.seconds(2));
    }
    return Co.done();
  }

  @Coroutine
  static Routine<Void> boss() {
    Co.scope().start("music", waitFor(never()));
    Scope minions = Co.scope().newScope("minions");
    minions.start("imp", waitFor(never()));
    minions.hold();
    Co.yield(never());
    return Co.done();
  }

  /** Leaves out the lines, which every edit of this file would change. */
  private static String withoutLines(String dump) {
    return dump.replaceAll("\\(InspectTest.java:\\d+\\)", "");
  }

  private JobInfo onlyJob() {
    List<JobInfo> jobs = scheduler.inspect().jobs();
    assertThat(jobs).hasSize(1);
    return jobs.get(0);
  }

  private String textOf(Object value) {
    Job<Object> job = scheduler.start(keep(value));
    String text = onlyJob().routines().get(0).variables().get("value");
    job.stop();
    return text;
  }

  private static Object printing(Supplier<String> text) {
    return new Object() {
      @Override
      public String toString() {
        return text.get();
      }
    };
  }

  @Test
  void aDumpHasTheChainInnermostFirstAndThePartsFromLeftToRight() {
    Routine<?> race = Routine.race(waitFor(Wait.seconds(2)), new Channel<>().receive(), keep(7));
    Job<Void> job = scheduler.start("sentry", waitFor(waitFor(race)));
    frames(1);
    job.pause();
    assertThat(withoutLines(scheduler.dump()))
        .isEqualTo(
            """
            Live jobs: 1, pending arrivals: 0
            Scheduler (speed 1.0)
              Job "sentry" (PAUSED) waits for the parts of race, 0.25 s so far
                2 x at InspectTest.waitFor
                Part "waitFor" (PAUSED) waits for 1.75 s more of game time, 0.25 s so far
                  at InspectTest.waitFor
                Part "receive" (PAUSED) waits for a Channel, 0.25 s so far
                Part "keep" (PAUSED) waits for a Signal, 0.25 s so far
                  at InspectTest.keep {value=7}
            """);
  }

  @Test
  void routinesAreTheUsersOwnOutermostFirst() {
    int line = new Throwable().getStackTrace()[0].getLineNumber();
    scheduler.start(waitFor(List.of(keep("key")).iterator()));
    List<RoutineInfo> routines = onlyJob().routines();
    assertThat(routines.stream().map(RoutineInfo::method))
        .containsExactly("InspectTest.waitFor", "InspectTest.keep")
        .inOrder();
    assertThat(routines.get(1).file()).isEqualTo("InspectTest.java");
    assertThat(routines.get(0).line()).isEqualTo(routines.get(1).line() + 6);
    assertThat(routines.get(0).line()).isLessThan(line);
  }

  @Test
  void onlyEntriesThatReadTheSameInFullAreMerged() {
    Scope level = scheduler.newScope("level");
    for (String prizes : List.of("sword sword", "sword", "sword sword", "sword ring sword")) {
      Scope chest = level.newScope();
      chest.setTimeScale(0.5);
      for (String prize : prizes.split(" ", -1)) {
        chest.start(keep(prize));
      }
    }
    assertThat(withoutLines(level.dump()))
        .isEqualTo(
            """
            Live jobs: 8
            Scope "level" (speed 1.0)
              2 x Scope (speed 0.5)
                2 x Job "keep" (ACTIVE) waits for a Signal
                  at InspectTest.keep {value=sword}
              Scope (speed 0.5)
                Job "keep" (ACTIVE) waits for a Signal
                  at InspectTest.keep {value=sword}
              Scope (speed 0.5)
                2 x Job "keep" (ACTIVE) waits for a Signal
                  at InspectTest.keep {value=sword}
                Job "keep" (ACTIVE) waits for a Signal
                  at InspectTest.keep {value=ring}
            """);
  }

  @Test
  void aHoldNamesTheJobThatTookItAfterThatHasEnded() {
    Scope world = scheduler.newScope("world");
    world.newScope("inner");
    scheduler.start("menu", after(null, world::hold));
    frames(1);
    world.hold();
    world.hold().close();
    ScopeInfo info = world.inspect();
    assertThat(info.holds()).containsExactly("menu", "outside a job").inOrder();
    assertThat(info.scopes())
        .containsExactly(new ScopeInfo("inner", 1, true, List.of(), List.of(), List.of()));
  }

  @Test
  void backgroundJobsBelongToTheirJobAndNotToItsScope() {
    Job<Void> job = scheduler.start(boss());
    assertThat(scheduler.inspect().scopes()).isEmpty();
    assertThat(onlyJob().background().stream().map(JobInfo::name))
        .containsExactly("music", "imp")
        .inOrder();
    assertThat(withoutLines(job.dump()))
        .isEqualTo(
            """
            Job "boss" (ACTIVE) waits for a Signal
              at InspectTest.boss
              Co.scope() (speed 1.0)
                Job "music" (ACTIVE) waits for a Signal
                  at InspectTest.waitFor
                Scope "minions" (speed 1.0, paused, held by: boss)
                  Job "imp" (PAUSED) waits for a Signal
                    at InspectTest.waitFor
            """);
    job.stop();
    assertThat(job.dump()).isEqualTo("Job \"boss\" (STOPPED)\n");
  }

  @Test
  void cleanUpShowsInAClosedScopeAndInAPartThatLost() {
    Scope level = scheduler.newScope("level");
    level.start(cleanUpSlowly());
    level.close();
    scheduler.start(Routine.timeout(0, cleanUpSlowly()));
    frames(1);
    assertThat(scheduler.inspect().scopes().get(0).jobs().get(0).stopping()).isTrue();
    assertThat(onlyJob().stopping()).isFalse();
    assertThat(onlyJob().parts().get(0).stopping()).isTrue();
    frames(8);
    expect("onError FAILED RoutineTimeoutException");
    assertThat(scheduler.inspect().scopes()).isEmpty();
  }

  @Test
  void eachKindOfWaitHasItsWords() {
    Permits door = new Permits(1);
    Channel<Integer> full = new Channel<>(1);
    full.offer(1);
    Scope others = scheduler.newScope("others");
    Job<?> other = others.start("other", Routine.all(door.acquire(), never()));
    Scope waiters = scheduler.newScope();
    for (Object wait :
        List.of(
            0,
            Wait.frames(3),
            Wait.realSeconds(1.5),
            Wait.seconds(Double.MAX_VALUE),
            Wait.until(() -> false),
            Wait.lateUpdate(),
            Routine.tween(1, share -> {}),
            Routine.timeout(5, never()),
            door.acquire(),
            full.send(2),
            new CompletableFuture<>(),
            other,
            others.join())) {
      waiters.start(waitFor(wait));
    }
    assertThat(waiters.inspect().jobs().stream().map(JobInfo::waitsFor))
        .containsExactly(
            "the next frame",
            "3 more frames",
            "1.5 s more of real time",
            "a time that never comes",
            "a condition",
            "LATE_UPDATE",
            "the next frame of a tween",
            "its part, or 5 s more of game time",
            "a permit",
            "room in a Channel",
            "a future",
            "Job \"other\"",
            "the jobs of Scope \"others\"")
        .inOrder();
  }

  @Test
  void jobsThatHaveNotRunOrAreRunningCanBeInspected() {
    frames(4);
    assertThat(scheduler.post(keep("letter")).dump())
        .isEqualTo(
            """
            Job "keep" (ACTIVE) waits for its turn
              at InspectTest.keep(InspectTest.java) {value=letter}
            """);
    Scope scope = scheduler.newScope();
    scope.start(after(null, () -> log(scope.inspect().jobs().get(0).waitsFor())));
    frames(1);
    expect("nothing, as it is running");
  }

  @Test
  void theTimeWaitedIsTheSchedulersAndIsRightAtAnyAge() {
    Scope slow = scheduler.newScope();
    slow.setTimeScale(0.1);
    for (int i = 0; i < 400; i++) {
      slow.start(keep(i));
      frames(10);
    }
    List<JobInfo> jobs = slow.inspect().jobs();
    for (int i = 0; i < jobs.size(); i++) {
      double truth = (400 - i) * 2.5;
      assertThat(jobs.get(i).waitedSeconds()).isWithin(0.05 * truth).of(truth);
    }
  }

  @Test
  void aValueIsOneShortLineWhateverItsToStringDoes() {
    assertThat(textOf(null)).isEqualTo("null");
    assertThat(textOf(printing(() -> null))).isEqualTo("null");
    assertThat(textOf("two\nlines\r")).isEqualTo("two lines ");
    assertThat(textOf("x".repeat(500))).isEqualTo("x".repeat(80));
    assertThat(textOf("x".repeat(79) + "\uD83D\uDE00")).isEqualTo("x".repeat(79));
    Object broken = printing(() -> String.valueOf(raise("no text")));
    assertThat(textOf(broken)).isEqualTo(broken.getClass().getName());
    Object[] endless = new Object[1];
    endless[0] = printing(() -> "and " + endless[0]);
    assertThat(textOf(endless[0])).isEqualTo(broken.getClass().getName());
  }

  @Test
  void aToStringThatStopsJobsDoesNotSpoilThePicture() {
    for (int i = 0; i < 3; i++) {
      scheduler.start(
          keep(
              printing(
                  () -> {
                    scheduler.stopAll();
                    return "meddler";
                  })));
    }
    assertThat(scheduler.dump()).contains("3 x Job \"keep\" (ACTIVE)");
  }

  @Test
  void theRecordsNeverChangeAndOnlyTheSchedulersThreadMakesThem() {
    Job<Object> job = scheduler.start(keep("key"));
    frames(1);
    ScopeInfo before = scheduler.inspect();
    assertThat(scheduler.inspect()).isEqualTo(before);
    assertThat(onAnotherThread(scheduler::inspect)).isInstanceOf(IllegalStateException.class);
    assertThat(onAnotherThread(job::dump)).isInstanceOf(IllegalStateException.class);
    job.stop();
    assertThat(scheduler.inspect()).isNotEqualTo(before);
    assertThrows(UnsupportedOperationException.class, before.jobs()::clear);
    assertThrows(
        UnsupportedOperationException.class,
        before.jobs().get(0).routines().get(0).variables()::clear);
  }

  @Test
  void nothingRecursesOverTheDepthOfScopesOrParts() {
    Scope innermost = scheduler;
    Routine<?> nested = keep("core");
    for (int i = 0; i < DEPTH; i++) {
      innermost = innermost.newScope();
      nested = Routine.race(nested);
    }
    innermost.start(nested);
    ScopeInfo info = scheduler.inspect();
    assertThat(info.equals(scheduler.inspect())).isTrue();
    assertThat(info.hashCode()).isEqualTo(scheduler.inspect().hashCode());
    assertThat(info.toString().length()).isLessThan(200 * DEPTH);
    assertThat(scheduler.dump().endsWith("{value=core}\n")).isTrue();
  }
}
