package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.AsyncGenerator;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stop, a close or a timeout that comes at an awkward moment loses nothing either. */
@SuppressWarnings("try")
final class LateEndingsTest extends Stage {
  private AutoCloseable lease(String name) {
    return () -> log(name + " closed");
  }

  @Coroutine
  Routine<AutoCloseable> openSlowly() {
    for (int attempt = 0; ; attempt++) {
      try {
        if (attempt == 0) {
          return Co.result(lease("first"));
        }
      } finally {
        Co.yield(Wait.seconds(1));
        log("finally ends");
      }
    }
  }

  @Test
  void aResultThatAStopMeetsInAFinallyIsClosed() {
    scheduler.launch(
        () -> {
          try (AutoCloseable late = Co.await(Routine.timeout(0.5, openSlowly()))) {
            log("entered");
          } catch (RoutineTimeoutException e) {
            log("timed out");
          }
        });
    frames(8);
    expect("finally ends", "first closed", "timed out");
  }

  @Test
  void aKillClosesItToo() {
    scheduler
        .launch(
            () -> {
              try (AutoCloseable late = Co.await(openSlowly())) {
                log("entered");
              }
            })
        .kill();
    expect("first closed");
  }

  @Test
  void butNotIfItWasForNoResource() {
    scheduler.launch(() -> log(Co.await(openSlowly()))).stop();
    frames(8);
    expect("finally ends");
  }

  @Coroutine
  static AsyncGenerator<Integer> one() {
    Co.emit(1);
    return Co.done();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPauseDoesNotHoldBackTheClosingOfALoop(boolean kills) {
    Scope world = scheduler.newScope();
    Permits door = new Permits(1);
    Job<?> job =
        world.launch(
            () -> {
              try (Permits.Permit held = Co.await(door.acquire())) {
                for (int seconds : Co.each(one())) {
                  Co.yield(Wait.seconds(seconds));
                }
              }
            });
    world.pause();
    if (kills) {
      job.kill();
    } else {
      job.stop();
    }
    assertThat(job.state()).isEqualTo(Job.State.STOPPED);
    assertThat(door.available()).isEqualTo(1);
  }

  @Test
  void anOwnerThatItsBackgroundJobKillsEndsUnderAPause() {
    Scope world = scheduler.newScope();
    Runnable pauseAndKill =
        () -> {
          world.pause();
          world.killAll();
        };
    Job<?> owner =
        world.launch(
            () -> {
              Co.scope().start(after(null, pauseAndKill));
              Co.yield(never());
            });
    frames(1);
    assertThat(owner.state()).isEqualTo(Job.State.STOPPED);
  }

  @Test
  void aJobThatClosesTheSchedulerLosesNoTaskAndNoPost() {
    Job<?>[] post = {null};
    scheduler.launch(
        () -> {
          post[0] = Co.scope().post(Co.result(1));
          scheduler.execute(() -> log("task"));
          scheduler.close();
        });
    expect("task");
    assertThat(post[0].state()).isEqualTo(Job.State.STOPPED);
  }

  @Test
  void aPostToAClosedScopeClosesAndCancels() {
    Scope closed = scheduler.newScope();
    closed.close();
    CompletableFuture<AutoCloseable> lease = new CompletableFuture<>();
    CompletableFuture<String> call = new CompletableFuture<>();
    closed.post(Routine.closing(lease));
    closed.post(Routine.timeout(5, Routine.cancelling(call)));
    lease.complete(lease("late"));
    expect("late closed");
    assertThat(call.isCancelled()).isTrue();
  }

  @Test
  void aFutureThatIsDoneBeatsItsTimeoutWhileAnotherCallbackRuns() throws Exception {
    CompletableFuture<String> answer = new CompletableFuture<>();
    scheduler.start(watch("asker", Routine.timeout(0.25, answer)));
    Semaphore entered = new Semaphore(0);
    Semaphore mayLeave = new Semaphore(0);
    CompletableFuture<Void> slow =
        answer.thenRun(
            () -> {
              entered.release();
              mayLeave.acquireUninterruptibly();
            });
    new Thread(() -> answer.complete("yes")).start();
    entered.acquire();
    frames(1);
    mayLeave.release();
    slow.get();
    expect("asker got yes");
  }

  @Test
  void aFloodOfAnswersTimesNoneOut() {
    CompletableFuture<String> answer = new CompletableFuture<>();
    int[] answered = {0};
    Scope askers = scheduler.newScope();
    for (int i = 0; i < 300; i++) {
      askers.launch(
          () -> {
            Co.await(Routine.timeout(0.2, answer));
            answered[0]++;
            nanos += 1_000_000;
          });
    }
    scheduler.runBlocking(
        Co.routine(
            () -> {
              answer.complete("yes");
              Co.yield(askers.join());
            }));
    assertThat(answered[0]).isEqualTo(300);
  }

  @Test
  void anAbandonedFutureThatOwesACloseIsNotCollected() {
    Job<AutoCloseable> opener = scheduler.start(openSlowly());
    scheduler.start(Routine.closing(opener.toFuture())).stop();
    for (int i = 0; i < 300; i++) {
      scheduler.start(Routine.from(opener.toFuture())).stop();
    }
    System.gc();
    frames(4);
    expect("finally ends", "first closed");
  }

  @Test
  void aFastScopesTimerIsNotEarlyInASimulation() {
    Scope fast = scheduler.newScope();
    fast.setTimeScale(3);
    fast.start(after(Wait.seconds(1), () -> log(Co.time() >= 1)));
    scheduler.simulate(1);
    expect("true");
  }
}
