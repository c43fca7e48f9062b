package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real time passes here, so these tests set lower bounds on it and no upper ones. */
@Timeout(120)
class RunBlockingTest {
  private final Scheduler scheduler = new Scheduler();
  private final List<Throwable> reported = new ArrayList<>();
  private boolean cleanedUp;

  RunBlockingTest() {
    scheduler.onError((job, failure) -> reported.add(failure));
  }

  @Coroutine
  Routine<String> waitFor(Object... waits) {
    try {
      for (Object wait : waits) {
        Co.yield(wait);
      }
      return Co.result("done");
    } finally {
      cleanedUp = true;
    }
  }

  private static CompletableFuture<Void> inMillis(int millis) {
    return CompletableFuture.runAsync(
        () -> {}, CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS));
  }

  @Test
  void framesSleptThroughAreNotCounted() {
    Job<String> other = scheduler.start(waitFor(Wait.seconds(3600)));
    long before = System.nanoTime();
    assertThat(
            scheduler.runBlocking(
                waitFor(Wait.seconds(0.2), Wait.realSeconds(0.1), Wait.frames(3)), 0.002))
        .isEqualTo("done");
    assertThat(System.nanoTime() - before).isAtLeast(299_000_000);
    assertThat(scheduler.frame()).isEqualTo(5);
    assertThat(other.state()).isEqualTo(Job.State.ACTIVE);
  }

  @Test
  void sleepIsNotCapped() {
    scheduler.setMaxDelta(1e-9);
    scheduler.runBlocking(waitFor(Wait.seconds(0.05)));
    assertThat(scheduler.deltaTime()).isAtLeast(0.049);
    assertThat(scheduler.frame()).isEqualTo(1);
  }

  @Test
  void arrivalsAreServedBetweenTicks() {
    Job<String> frameWaiter = scheduler.start(waitFor(0));
    scheduler.runBlocking(waitFor(inMillis(20), scheduler.post(waitFor())), 3600);
    assertThat(scheduler.frame()).isEqualTo(0);
    assertThat(frameWaiter.isDone()).isFalse();
  }

  @Coroutine
  Routine<Long> timedAfterArrival() {
    // The delay begins in a task, so the future cannot be complete before it is awaited.
    Co.await(CompletableFuture.runAsync(() -> {}, scheduler).thenCompose(unused -> inMillis(200)));
    long arrived = Math.round(scheduler.time() * 1000);
    Co.yield(Wait.seconds(0.1));
    assertThat(scheduler.time() - scheduler.deltaTime()).isAtLeast(0.15);
    return Co.result(arrived);
  }

  @Test
  void timeSleptBeforeAnArrivalDoesNotCountTowardsLaterWaits() {
    scheduler.setMaxDelta(3600);
    long before = System.nanoTime();
    assertThat(scheduler.runBlocking(timedAfterArrival())).isAtLeast(190);
    assertThat(System.nanoTime() - before).isAtLeast(290_000_000);
  }

  @Test
  void theFailureIsThrownAndNotReported() {
    var failure = new IOException();
    assertThat(
            assertThrows(
                IOException.class,
                () -> scheduler.runBlocking(waitFor(CompletableFuture.failedFuture(failure)))))
        .isSameInstanceAs(failure);
    assertThat(reported).isEmpty();
  }

  @Test
  void aStopIsACancellation() {
    scheduler.execute(scheduler::stopAll);
    assertThrows(CancellationException.class, () -> scheduler.runBlocking(waitFor(new Signal<>())));
  }

  @Test
  void anInterruptStopsTheRoutineAndKeepsTheFlag() {
    Thread loop = Thread.currentThread();
    CompletableFuture<Void> sent = inMillis(50).thenRun(loop::interrupt);
    assertThrows(CancellationException.class, () -> scheduler.runBlocking(waitFor(new Signal<>())));
    sent.join();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(cleanedUp).isTrue();
  }
}
