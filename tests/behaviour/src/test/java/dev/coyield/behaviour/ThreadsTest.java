package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Signal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ThreadsTest extends Stage {
  private int served;

  @Test
  void anyThreadMayCallUntilTheFirstUpdateAndAnUpdateTakesOver() {
    assertThat(onAnotherThread(() -> scheduler.start(note(null, "ran")))).isNull();
    assertThat(onAnotherThread(() -> frames(1))).isNull();
    assertThrows(IllegalStateException.class, scheduler::stopAll);
    frames(1);
    scheduler.stopAll();
    expect("ran@1");
  }

  @Test
  @SuppressWarnings("coyield") // The call of join is only there to be refused.
  void otherThreadsAreRefusedAndChangeNothing() {
    Signal<String> signal = new Signal<>();
    Channel<String> channel = new Channel<>();
    Job<Void> job = scheduler.start(watch("both", Routine.all(signal, channel.receive())));
    frames(1);
    List<Runnable> calls =
        List.of(
            job::stop,
            job::pause,
            job::resume,
            job::join,
            job::failure,
            job::name,
            scheduler::jobs,
            scheduler::dump,
            scheduler::frame,
            scheduler::close,
            scheduler::newScope,
            scheduler::pause,
            () -> scheduler.setTimeScale(2),
            () -> signal.fire("foreign"),
            () -> channel.offer("foreign"),
            channel::close);
    calls.forEach(
        call -> assertThat(onAnotherThread(call)).isInstanceOf(IllegalStateException.class));
    assertThat(
            onAnotherThread(
                () -> log(job.state() + " " + job.isDone() + " " + job.toFuture().isDone())))
        .isNull();
    signal.fire("a");
    channel.offer("b");
    expect("ACTIVE false false", "both got [a, b]");
    assertThat(onAnotherThread(() -> signal.fire("nobody waits"))).isNull();
  }

  @Test
  void aWaiterWhoseSchedulerHasMovedResumesOnItsOwnThread() {
    Scheduler other = new Scheduler();
    Job<String> job = other.start(work("job", null));
    scheduler.start(watch("waiter", job));
    frames(1);
    assertThat(onAnotherThread(() -> other.update(1))).isNull();
    expect("job leaves");
    frames(1);
    expect("waiter got job");
  }

  @Coroutine
  Routine<Integer> serve(
      int[] nextOfThread, int thread, int number, CompletionStage<Integer> reply) {
    assertThat(number).isEqualTo(nextOfThread[thread]++);
    int value = Co.await(reply);
    served++;
    return Co.result(value);
  }

  @Test
  void eightThreadsPostAtOnceAndNothingIsLost() {
    int threads = 8;
    int each = 10_000;
    int[] nextOfThread = new int[threads];
    AtomicLong sum = new AtomicLong();
    CompletableFuture<Void> gate = new CompletableFuture<>();
    CompletableFuture<?>[] posters = new CompletableFuture<?>[threads];
    for (int t = 0; t < threads; t++) {
      int thread = t;
      Runnable poster =
          () -> {
            List<CompletableFuture<Integer>> results = new ArrayList<>();
            for (int i = 0; i < each; i++) {
              CompletableFuture<Integer> reply = new CompletableFuture<>();
              Job<Integer> job = scheduler.post(serve(nextOfThread, thread, i, reply));
              scheduler.execute(() -> served++);
              reply.complete(i);
              results.add(job.toFuture());
            }
            results.forEach(result -> sum.addAndGet(result.join()));
          };
      posters[t] = gate.thenRunAsync(poster, task -> new Thread(task).start());
    }
    scheduler.execute(() -> gate.complete(null));
    scheduler.runBlocking(Routine.from(CompletableFuture.allOf(posters)));
    frames(1);
    assertThat(served).isEqualTo(2 * threads * each);
    assertThat(sum.get()).isEqualTo((long) threads * each * (each - 1) / 2);
  }
}
