package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code runOn}, with the JDK's executor. The limits of time only keep a fault from hanging. */
class EventLoopTest {
  private final ScheduledThreadPoolExecutor loop = new ScheduledThreadPoolExecutor(1);
  private final Scheduler scheduler = new Scheduler();
  private volatile boolean flooding = true;

  @AfterEach
  void shutDown() {
    flooding = false;
    loop.shutdownNow();
  }

  private <T> T onLoop(Callable<T> task) throws Exception {
    return loop.submit(task).get(60, TimeUnit.SECONDS);
  }

  private static <T> T outcomeOf(Job<T> job) throws Exception {
    return job.toFuture().get(60, TimeUnit.SECONDS);
  }

  @Test
  void arrivalsNeedNoTickAndAnIdleSchedulerHasNoTask() throws Exception {
    scheduler.runOn(loop, 3600);
    CompletableFuture<String> reply = new CompletableFuture<>();
    Job<String> job = scheduler.post(Routine.from(reply));
    onLoop(() -> reply.complete("pong"));
    assertThat(outcomeOf(job)).isEqualTo("pong");
    onLoop(scheduler::frame);
    assertThat(onLoop(() -> loop.getQueue().size())).isEqualTo(0);
    assertThat(onLoop(scheduler::frame)).isEqualTo(0);
  }

  @Test
  void aWaitThatGoesOnInOneOfTheLoopsTasksCountsFromThenAndWakesIt() throws Exception {
    scheduler.runOn(loop, 0.001);
    Scope scope = onLoop(scheduler::newScope);
    Scope.Hold hold = onLoop(scope::hold);
    Job<?> job = onLoop(() -> scope.start(Routine.all(Wait.seconds(0.1))));
    Thread.sleep(150);
    long began = System.nanoTime();
    loop.execute(hold::close);
    outcomeOf(job);
    assertThat(System.nanoTime() - began).isAtLeast(99_000_000);
  }

  private void flood() {
    if (flooding) {
      scheduler.execute(this::flood);
    }
  }

  @Test
  void aFloodLeavesRoomForTimersOfBoth() throws Exception {
    scheduler.runOn(loop);
    flood();
    assertThat(loop.schedule(() -> "timer", 10, TimeUnit.MILLISECONDS).get(60, TimeUnit.SECONDS))
        .isEqualTo("timer");
    assertThat(outcomeOf(scheduler.post(Routine.all(Wait.seconds(0.02))))).hasSize(1);
  }

  @Test
  void closingTheHostLeavesTheJobsAndNoTask() throws Exception {
    Scheduler.Host host = scheduler.runOn(loop);
    Job<?> job = onLoop(() -> scheduler.start(Routine.all(Wait.seconds(3600))));
    assertThrows(IllegalStateException.class, () -> scheduler.update(1));
    assertThrows(IllegalStateException.class, () -> scheduler.runOn(loop));
    host.close();
    host.close();
    loop.shutdown();
    assertThat(loop.awaitTermination(60, TimeUnit.SECONDS)).isTrue();
    scheduler.update(3600);
    assertThat(job.state()).isEqualTo(Job.State.COMPLETED);
  }

  @Test
  void closingTheHostKeepsTheTimeThatItSlept() throws Exception {
    AtomicLong nanos = new AtomicLong();
    Scheduler timed = new Scheduler(nanos::get);
    Scheduler.Host host = timed.runOn(loop);
    timed.post(Co.result(1)).toFuture().get(60, TimeUnit.SECONDS);
    loop.submit(() -> {}).get(60, TimeUnit.SECONDS);
    nanos.addAndGet(800_000_000);
    host.close();
    timed.update(0);
    assertThat(timed.time()).isWithin(1e-9).of(0.8);
  }

  @Test
  void theLoopsShutdownClosesTheHost() throws Exception {
    scheduler.runOn(loop);
    onLoop(scheduler::frame);
    loop.shutdown();
    Job<Integer> job = scheduler.post(Co.result(1));
    scheduler.update(0);
    assertThat(job.result()).isEqualTo(1);
  }
}
