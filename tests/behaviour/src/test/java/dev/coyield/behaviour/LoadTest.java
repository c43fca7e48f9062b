package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mockito.Mockito;

/** Floods and faults. The floods move the test's clock, so a slow machine changes nothing. */
class LoadTest extends Stage {
  private static final long MILLISECOND = 1_000_000;

  @SuppressWarnings({"serial", "UnsynchronizedOverridesSynchronized", "OverrideThrowableToString"})
  private static final class Hostile extends CompletionException {
    @Override
    public StackTraceElement[] getStackTrace() {
      throw new AssertionError("getStackTrace");
    }

    @Override
    public Throwable getCause() {
      throw new AssertionError("getCause");
    }

    @Override
    public String toString() {
      throw new AssertionError("toString");
    }
  }

  @SuppressWarnings({"serial", "UnsynchronizedOverridesSynchronized"})
  private static final class OwnCause extends CompletionException {
    @Override
    public Throwable getCause() {
      return this;
    }
  }

  static Stream<Object> brokenExceptions() {
    return Stream.of(Mockito.mock(RuntimeException.class), new Hostile(), new OwnCause())
        .map(exception -> new Object[] {new Holder(exception)});
  }

  /** Keeps JUnit from calling the exception's toString. */
  private static final class Holder {
    final RuntimeException exception;

    Holder(RuntimeException exception) {
      this.exception = exception;
    }
  }

  private static boolean hurl(RuntimeException exception) {
    throw exception;
  }

  @ParameterizedTest
  @MethodSource("brokenExceptions")
  void aBrokenExceptionGoesWhereAnyOtherWould(Holder holder) {
    RuntimeException broken = holder.exception;
    List<Boolean> reports = new ArrayList<>();
    scheduler.onError((job, failure) -> reports.add(failure == broken));
    CompletableFuture<Void> future = new CompletableFuture<>();
    scheduler.start(after(null, () -> hurl(broken)));
    scheduler.start(Routine.all(after(null, () -> hurl(broken))));
    scheduler.start(note(Wait.until(() -> hurl(broken)), "condition"));
    scheduler.start(note(future, "future"));
    scheduler.start(guarded(never(), () -> hurl(broken))).stop();
    scheduler.execute(() -> hurl(broken));
    future.completeExceptionally(broken);
    frames(1);
    assertThat(reports).containsExactly(true, true, true, true, true, true);
    assertThat(scheduler.jobs()).isEmpty();
  }

  @Test
  void theDefaultHandlerSurvivesABrokenException() {
    Scheduler plain = new Scheduler();
    Job<Void> job = plain.start(after(null, () -> hurl(new Hostile())));
    plain.start(note(null, "next"));
    plain.update(0);
    assertThat(job.state()).isEqualTo(Job.State.FAILED);
    expect("next@0");
  }

  @Test
  void aFutureGetsOneCallbackHoweverOftenItIsAwaited() {
    CompletableFuture<String> shutdown = new CompletableFuture<>();
    for (int i = 0; i < 100; i++) {
      scheduler.start(Routine.from(shutdown)).stop();
      scheduler.start(Routine.race(Routine.from(shutdown), Wait.frames(1)));
      frames(1);
    }
    scheduler.start(watch("first", Routine.from(shutdown)));
    scheduler.start(watch("second", Routine.from(shutdown)));
    assertThat(shutdown.getNumberOfDependents()).isEqualTo(1);
    shutdown.complete("down");
    scheduler.start(watch("late", Routine.from(shutdown)));
    frames(1);
    expect("late got down", "first got down", "second got down");
  }

  @Test
  void aJobLetsGoOfFuturesThatWereCancelled() {
    Job<Void> job = scheduler.start(note(never(), "job"));
    WeakReference<CompletableFuture<Void>> first = new WeakReference<>(cancelled(job));
    for (int i = 0; i < 20 && !first.refersTo(null); i++) {
      assertThat(cancelled(job).isCancelled()).isTrue();
      System.gc();
    }
    assertThat(first.refersTo(null)).isTrue();
  }

  private static CompletableFuture<Void> cancelled(Job<Void> job) {
    CompletableFuture<Void> future = job.toFuture();
    future.cancel(false);
    return future;
  }

  @Test
  void closingStopsThePostsOfInnerScopesToo() {
    Scope outer = scheduler.newScope();
    CompletableFuture<String> inner = outer.newScope().post(work("inner", null)).toFuture();
    Job<Void> other = scheduler.post(after(atOnce(), () -> log("other runs")));
    outer.close();
    assertThat(inner.isCancelled()).isTrue();
    assertThat(other.state()).isEqualTo(Job.State.ACTIVE);
    frames(1);
    expect("other runs");
    Job<String> last = scheduler.post(work("last", null));
    scheduler.close();
    assertThat(last.state()).isEqualTo(Job.State.STOPPED);
  }

  @Test
  void aHandlerThatRestartsIsCalledAFewTimesInEachUpdate() {
    List<Long> reports = new ArrayList<>();
    scheduler.onError(
        (job, failure) -> {
          reports.add(scheduler.frame());
          scheduler.start(failAfter(atOnce(), "again"));
        });
    scheduler.start(failAfter(atOnce(), "first"));
    frames(2);
    assertThat(reports).containsExactly(0L, 0L, 0L, 0L, 1L, 1L, 1L, 1L, 2L, 2L, 2L, 2L).inOrder();
  }

  @Coroutine
  Routine<Void> spawn(int padding) {
    descend(padding);
    Co.yield();
    return Co.done();
  }

  private void descend(int frames) {
    if (frames > 0) {
      descend(frames - 1);
    } else {
      scheduler.start(spawn(scheduler.jobs().size() % 37));
    }
  }

  @Test
  void afterAnOverflowInNestedStartsEveryJobEndsOrWaits() throws InterruptedException {
    List<Throwable> reports = new ArrayList<>();
    scheduler.onError((job, failure) -> reports.add(failure));
    for (int size = 256; size < 400; size += 16) {
      Runnable overflow =
          () -> {
            scheduler.update(0);
            scheduler.start(spawn(0));
            scheduler.update(0);
          };
      Thread thread = new Thread(null, overflow, "small stack", size * 1024L);
      thread.start();
      thread.join();
      scheduler.update(0);
      assertThat(scheduler.dump()).startsWith("Live jobs: 0");
      assertThat(reports).hasSize(1);
      assertThat(reports.remove(0)).isInstanceOf(StackOverflowError.class);
    }
  }

  /** A task of one millisecond, during which two more arrive. */
  private void flood() {
    nanos += MILLISECOND;
    scheduler.execute(this::flood);
    scheduler.execute(this::flood);
  }

  @Coroutine
  Routine<Void> echo(Channel<Integer> in, Channel<Integer> out) {
    while (true) {
      int ball = Co.await(in.receive());
      nanos += MILLISECOND;
      out.offer(ball);
    }
  }

  private void playPingPong() {
    Channel<Integer> left = new Channel<>();
    Channel<Integer> right = new Channel<>();
    scheduler.start(echo(left, right));
    scheduler.start(echo(right, left));
    left.offer(0);
  }

  @Test
  void floodsDelayATimerByAFewTicksAtMost() {
    scheduler.execute(this::playPingPong);
    scheduler.execute(this::flood);
    assertThrows(
        RoutineTimeoutException.class, () -> scheduler.runBlocking(Routine.timeout(2, never())));
    assertThat(nanos / MILLISECOND).isAtLeast(1_999);
    assertThat(nanos / MILLISECOND).isLessThan(2_150);
    assertThat(scheduler.jobs()).hasSize(2);
  }

  @Test
  void routinesThatWakeEachOtherLetATaskAndAnInterruptThrough() {
    scheduler.execute(
        () -> {
          playPingPong();
          scheduler.execute(Thread.currentThread()::interrupt);
        });
    assertThrows(CancellationException.class, () -> scheduler.runBlocking(work("main", never())));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(nanos / MILLISECOND).isLessThan(150);
    expect("main leaves");
  }
}
