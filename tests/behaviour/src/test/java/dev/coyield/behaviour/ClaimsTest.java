package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Awaitable;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What was given to a waiter that never took it. {@link LedgerTest} tries the combinations. */
class ClaimsTest extends Stage {
  private final CompletableFuture<AutoCloseable> future = new CompletableFuture<>();

  @SuppressWarnings("UnnecessaryLambda") // Its identity matters.
  private final AutoCloseable lease = () -> log("closed");

  @Test
  void aFailureIsReportedWhenItsLastWaiterLeavesWithoutIt() {
    Job<Void> failing = scheduler.start(failAfter(null, "broken"));
    Job<Void> first = scheduler.start(watch("first", failing));
    Job<Void> second = scheduler.start(watch("second", failing));
    first.pause();
    second.pause();
    frames(1);
    first.stop();
    expect();
    second.stop();
    expect("onError FAILED broken");
  }

  @Test
  void aFailedFutureThatNeverGotItsTurnIsReportedOnce() {
    future.completeExceptionally(new IOException("reset"));
    for (int i = 0; i < 2; i++) {
      scheduler.start(Routine.race(atOnce(), Routine.timeout(1, future)));
    }
    expect("onError ACTIVE reset");
  }

  @Test
  void aValueIsClosedOnlyIfNoWaiterTakesIt() {
    scheduler.start(Routine.closing(future)).stop();
    Job<AutoCloseable> taker = scheduler.start(Routine.from(future));
    future.complete(lease);
    frames(1);
    scheduler.start(Routine.race(atOnce(), Routine.closing(future)));
    assertThat(taker.result()).isSameInstanceAs(lease);
    expect();
  }

  @Test
  void aLateValueIsClosedOnceAlsoAfterTheSchedulerHasClosed() {
    scheduler.start(Routine.closing(future));
    scheduler.start(Routine.closing(future));
    scheduler.close();
    future.complete(() -> raise("cannot close"));
    expect("onError STOPPED cannot close");
  }

  @Test
  void onlyCancellingCancelsAlsoIfItNeverRan() {
    scheduler.start(Routine.from(future)).stop();
    assertThat(future.isDone()).isFalse();
    scheduler.start(Routine.race(atOnce(), Routine.cancelling(future)));
    assertThat(future.isCancelled()).isTrue();
  }

  @Coroutine
  Routine<Void> opens(Awaitable<AutoCloseable> source) throws Exception {
    try (AutoCloseable opened = Co.await(source)) {
      log("opened " + (opened == lease));
    }
    return Co.done();
  }

  @Test
  void aResultThatIsReadyIsClosedIfItsJobIsMarked() throws Exception {

    scheduler.start(opensAfterItsOwnStop());
    expect("closed");
  }

  @Coroutine
  Routine<Void> opensAfterItsOwnStop() throws Exception {
    scheduler.stopAll();
    try (AutoCloseable opened = Co.await(Routine.timeout(1, Co.result(lease)))) {
      log("opened " + (opened == lease));
    }
    return Co.done();
  }

  @Test
  void aFailureCountsWhenAnEarlierCallbackOfItsFutureStopsTheWaiter() {
    Job<AutoCloseable> waiter = scheduler.start(Routine.from(future));
    CompletableFuture<?> stopper = future.whenComplete((value, failure) -> waiter.stop());
    future.completeExceptionally(new IOException("reset"));
    expect("onError STOPPED reset");
    assertThat(stopper.isDone()).isTrue();
  }

  @Test
  void theValueOfASignalIsNeverClosed() throws Exception {
    Signal<AutoCloseable> signal = new Signal<>();
    Job<Void> job = scheduler.start(opens(Routine.timeout(1, signal)));
    job.pause();
    signal.fire(lease);
    job.stop();
    expect();
  }

  @Test
  void aTimeoutFirstLetsItsWorkTakeWhatHasArrived() {
    CompletableFuture<String> reply = new CompletableFuture<>();
    scheduler.start(after(Wait.seconds(1), () -> reply.complete("pong")));
    scheduler.start(
        watch("ask", Routine.timeout(Duration.ofSeconds(2), Routine.all(Routine.from(reply)))));
    scheduler.update(5);
    expect("ask got [pong]");
  }

  @Test
  void itemsGoBackInTheirOldOrderFromAnyNesting() {
    Channel<String> channel = new Channel<>();
    List.of("a", "b", "c", "d").forEach(channel::offer);
    Routine<?> left = Routine.all(channel.receive(), never());
    Routine<?> right = Routine.all(Routine.all(channel.receive(), channel.receive()), never());
    scheduler.start(Routine.race(left, right)).stop();
    assertThat(List.of(channel.poll(), channel.poll(), channel.poll(), channel.poll()))
        .containsExactly("a", "b", "c", "d")
        .inOrder();
    assertThat(channel.poll()).isNull();
  }

  @Test
  void pollLeavesTheItemThatIsKeptForAReceiver() {
    Channel<String> channel = new Channel<>();
    Job<Void> receiver = scheduler.start(watch("receiver", channel.receive()));
    receiver.pause();
    channel.offer("kept");
    assertThat(channel.poll()).isNull();
    channel.offer("free");
    assertThat(channel.poll()).isEqualTo("free");
    channel.close(new IOException("hung up"));
    channel.close();
    receiver.resume();
    frames(1);
    scheduler.start(watch("late", channel.receive()));
    expect("receiver got kept", "late caught hung up");
  }

  @Test
  void aJobLetsGoOfFuturesThatOnlyRoutinesHaveGivenUpOn() {
    Signal<Void> end = new Signal<>();
    Job<String> job = scheduler.start(work("job", end));
    CompletableFuture<String> kept = abandoned(job);
    WeakReference<Object> dropped = new WeakReference<>(abandoned(job));
    CompletableFuture<Void> earlyStage = abandoned(job).thenAccept(this::log);
    for (int i = 0; i < 300; i++) {
      assertThat(abandoned(job).isDone()).isFalse();
    }
    CompletableFuture<Void> lateStage = kept.thenAccept(this::log);
    kept = null;
    for (int i = 0; i < 20 && !dropped.refersTo(kept); i++) {
      System.gc();
    }
    assertThat(dropped.refersTo(null)).isTrue();
    end.fire(null);
    expect("job leaves", "job", "job");
    assertThat(earlyStage.isDone() && lateStage.isDone()).isTrue();
  }

  private CompletableFuture<String> abandoned(Job<String> job) {
    CompletableFuture<String> outcome = job.toFuture();
    scheduler.start(Routine.from(outcome)).stop();
    return outcome;
  }
}
