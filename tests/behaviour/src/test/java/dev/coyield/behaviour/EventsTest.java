package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Awaitable;
import dev.coyield.Channel;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

class EventsTest extends Stage {
  private final Signal<String> signal = new Signal<>();
  private final Channel<String> channel = new Channel<>();

  @Test
  void waitersResumeAfterTheFiringRoutineAndBeforeTheNextOne() {
    scheduler.start(watch("wrapped", Routine.timeout(9, signal)));
    scheduler.start(watch("direct", signal));
    scheduler.start(
        after(
            null,
            () -> {
              signal.fire("one");
              signal.fire("two");
              scheduler.start(watch("late", signal));
              log("fired");
            }));
    scheduler.start(note(null, "next"));
    frames(1);
    expect("fired", "wrapped got one", "direct got one", "next@1");
  }

  @Test
  void waitersMayBelongToAnotherScheduler() {
    Scheduler menu = new Scheduler();
    menu.start(after(signal, () -> log(Scheduler.current() == menu)));
    Job<Void> firing =
        scheduler.start(
            after(
                null,
                () -> {
                  signal.fire("x");
                  log("fired");
                }));
    menu.start(watch("job", firing));
    frames(1);
    expect("fired", "true", "job got null");
  }

  @Test
  void aFailureIsReportedOnlyIfNobodyWaitsForIt() {
    scheduler.start(watch("await", scheduler.start(failAfter(null, "a"))));
    scheduler.start(watch("join", scheduler.start(failAfter(null, "b")).join()));
    scheduler.start(watch("gone", scheduler.start(failAfter(null, "c")))).stop();
    CompletableFuture<Void> future = scheduler.start(failAfter(null, "d")).toFuture();
    scheduler.start(failAfter(null, "e")).toFuture().cancel(false);
    frames(1);
    expect(
        "await caught a",
        "onError FAILED b",
        "join got FAILED",
        "onError FAILED c",
        "onError FAILED e");
    assertThat(assertThrows(ExecutionException.class, future::get))
        .hasCauseThat()
        .hasMessageThat()
        .isEqualTo("d");
  }

  @Test
  void aStoppedJobCancelsItsWaitersNowAndLater() {
    Job<Void> job = scheduler.start(note(never(), "job"));
    Awaitable<Job.State> join = job.join();
    CompletableFuture<Void> future = job.toFuture();
    scheduler.start(watch("early", job));
    scheduler.start(watch("early join", join));
    job.stop();
    scheduler.start(watch("late", job));
    scheduler.start(watch("late join", join));
    expect(
        "early caught CancellationException",
        "early join got STOPPED",
        "late caught CancellationException",
        "late join got STOPPED");
    assertThat(future.isCancelled() && job.toFuture().isCancelled()).isTrue();
    assertThrows(IllegalStateException.class, job::result);
  }

  @Test
  void aReceiverThatIsStoppedAfterItsWakeTakesNothing() {
    Job<Void> first = scheduler.start(watch("first", channel.receive()));
    scheduler.start(watch("second", channel.receive()));
    scheduler.start(
        after(
            null,
            () -> {
              channel.offer("item");
              first.stop();
            }));
    frames(1);
    expect("second got item");
  }

  @Test
  void aNewcomerDoesNotOvertakeAWokenOrPausedReceiver() {
    Job<Void> first = scheduler.start(watch("first", channel.receive()));
    first.pause();
    channel.offer("item");
    scheduler.start(watch("newcomer", channel.receive()));
    first.resume();
    frames(1);
    channel.offer(null);
    expect("first got item", "newcomer got null");
  }

  @Test
  void aRaceOfReceivesTakesOneItem() {
    Channel<String> other = new Channel<>();
    scheduler.start(watch("race", Routine.race(channel.receive(), other.receive())));
    scheduler.start(
        after(
            null,
            () -> {
              other.offer("b");
              channel.offer("a");
            }));
    frames(1);
    scheduler.start(watch("rest", channel.receive()));
    expect("race got b", "rest got a");
  }

  @Test
  void aClosedChannelIsEmptiedAndThenThrows() {
    Awaitable<String> receive = channel.receive();
    scheduler.start(watch("first", receive));
    scheduler.start(watch("second", receive));
    scheduler.start(
        after(
            null,
            () -> {
              channel.offer("last");
              channel.close();
              log(channel.offer("more"));
            }));
    frames(1);
    expect("false", "first got last", "second caught ChannelClosedException");
  }

  @Test
  void aFutureResumesInTheUpdateAfterItCompletes() {
    CompletableFuture<String> future = new CompletableFuture<>();
    scheduler.start(note(future.minimalCompletionStage(), "waiter"));
    scheduler.start(after(Wait.fixedUpdate(), () -> future.complete("x")));
    frames(2);
    scheduler.start(note(future, "finished"));
    expect("waiter@2", "finished@2");
  }

  @Test
  void aFuturesFailureArrivesUnwrapped() {
    CompletableFuture<String> broken = CompletableFuture.failedFuture(new IOException("cause"));
    CompletableFuture<String> cancelled = new CompletableFuture<>();
    scheduler.start(watch("broken", Routine.from(broken.thenApply(String::trim))));
    scheduler.start(watch("cancelled", Routine.from(cancelled)));
    cancelled.cancel(false);
    frames(1);
    expect("broken caught cause", "cancelled caught CancellationException");
  }

  @Test
  void aWaiterThatIsStoppedIgnoresAFutureThatHasArrived() {
    CompletableFuture<String> future = new CompletableFuture<>();
    Job<Void> job = scheduler.start(note(future, "waiter"));
    future.complete("x");
    job.stop();
    assertThat(scheduler.dump()).contains("pending arrivals: 0");
    frames(1);
  }
}
