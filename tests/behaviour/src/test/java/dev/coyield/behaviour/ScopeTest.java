package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class ScopeTest extends Stage {
  @Test
  void ownJobsComeBeforeThoseOfInnerScopes() {
    Scope first = scheduler.newScope();
    scheduler.newScope().start("d", work("d", never()));
    first.newScope().start("c", work("c", never()));
    first.start("b", work("b", never()));
    scheduler.start("a", work("a", never()));
    assertThat(scheduler.jobs().stream().map(Job::name).toList())
        .containsExactly("a", "b", "c", "d")
        .inOrder();
    first.stop("a");
    scheduler.stopAll();
    expect("a leaves", "b leaves", "c leaves", "d leaves");
  }

  @Test
  void theOrderOfJobsSurvivesManyDepartures() {
    Random random = new Random(1);
    List<Job<?>> live = new ArrayList<>();
    for (int i = 0; i < 6_000; i++) {
      if (live.isEmpty() || random.nextInt(4) < (i / 1_500 % 2 == 0 ? 3 : 1)) {
        live.add(scheduler.start(note(never(), "job")));
      } else {
        live.remove(random.nextInt(live.size())).stop();
      }
      assertThat(scheduler.jobs()).isEqualTo(live);
    }
  }

  @Test
  void stopAllStopsAWaiterBeforeItSeesACancellation() {
    Job<String> first = scheduler.start(work("first", never()));
    scheduler.start(watch("waiter", first));
    scheduler.stopAll();
    expect("first leaves");
  }

  @Test
  void pendingPostsAreLeftAloneButCanBeStoppedOneByOne() {
    scheduler.post(note(atOnce(), "kept"));
    Job<Void> dropped = scheduler.post(note(atOnce(), "dropped"));
    assertThat(scheduler.jobs()).isEmpty();
    scheduler.stopAll();
    dropped.stop();
    assertThat(dropped.state()).isEqualTo(Job.State.STOPPED);
    frames(1);
    expect("kept@1");
  }

  @Test
  void aClosedScopeRunsNothing() {
    Scope outer = scheduler.newScope();
    Scope inner = outer.newScope();
    Job<Void> before = inner.post(note(atOnce(), "before"));
    outer.close();
    Job<Void> after = inner.post(note(atOnce(), "after"));
    assertThrows(IllegalStateException.class, () -> inner.start(note(null, "start")));
    assertThrows(IllegalStateException.class, () -> inner.newScope().start(note(null, "new")));
    frames(1);
    assertThat(List.of(before.state(), after.state()))
        .containsExactly(Job.State.STOPPED, Job.State.STOPPED);
  }

  @Test
  void aJobsOwnScopeClosesAfterItsCleanUpAndBeforeItsWaitersResume() {
    Scope level = scheduler.newScope();
    Routine<Void> part = after(null, () -> Co.scope().start(work("background", never())));
    Job<?> owner = level.start(work("owner", Routine.all(part, Wait.frames(2))));
    scheduler.start(watch("waiter", owner));
    frames(1);
    assertThat(level.jobs()).hasSize(2);
    frames(1);
    expect("owner leaves", "background leaves", "waiter got owner");
  }

  @Coroutine
  Routine<Void> spawnsInItsThirdFrame(String name) {
    for (int i = 0; i < 3; i++) {
      Co.yield();
    }
    Co.scope().start(work(name, never()));
    Co.yield(never());
    return Co.done();
  }

  @Test
  void eachFrameWaiterGetsItsOwnScope() {
    scheduler.start(note(Wait.frames(3), "ahead"));
    scheduler.start(spawnsInItsThirdFrame("a"));
    Job<Void> second = scheduler.start(spawnsInItsThirdFrame("b"));
    frames(3);
    second.stop();
    expect("ahead@3", "b leaves");
  }

  @Test
  void onlyAJobHasAnOwnScope() {
    assertThrows(IllegalStateException.class, Co::scope);
    scheduler.execute(Co::scope);
    frames(1);
    expect("onError null IllegalStateException");
  }

  @Test
  void aRoutineMayUpdateAnotherSchedulerButNotItsOwn() {
    Scheduler menu = new Scheduler();
    menu.start(after(null, () -> log(Scheduler.current() == menu)));
    scheduler.start(
        after(
            null,
            () -> {
              menu.update(1);
              log(Scheduler.current() == scheduler);
              scheduler.update(1);
            }));
    frames(1);
    expect("true", "true", "onError FAILED IllegalStateException");
    assertThrows(IllegalStateException.class, Scheduler::current);
  }

  @Test
  void theDefaultHandlerLogsAndAHandlerThatThrowsStopsNothing() {
    Logger logger = Logger.getLogger("dev.coyield");
    logger.setFilter(
        entry -> {
          log(entry.getLevel() + " " + describe(entry.getThrown()));
          return false;
        });
    try {
      new Scheduler().start(failAfter(atOnce(), "default"));
      scheduler.onError((job, failure) -> raise("handler"));
      scheduler.start(failAfter(null, "routine"));
      scheduler.start(note(null, "next"));
      frames(1);
    } finally {
      logger.setFilter(null);
    }
    expect("SEVERE default", "SEVERE routine", "SEVERE handler", "next@1");
  }
}
