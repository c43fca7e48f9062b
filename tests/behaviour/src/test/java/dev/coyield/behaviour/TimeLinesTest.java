package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

/** What {@link ModelTest} leaves out: phases, real time, deltas, and the helpers for scripts. */
class TimeLinesTest extends Stage {
  private final Scope scope = scheduler.newScope();

  @Test
  void badNumbersChangeNothing() {
    scope.setTimeScale(2);
    for (double speed : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThrows(IllegalArgumentException.class, () -> scope.setTimeScale(speed));
    }
    assertThrows(IllegalArgumentException.class, () -> scope.skip(Double.NaN));
    assertThrows(IllegalArgumentException.class, () -> Routine.tween(Double.NaN, this::log));
    assertThrows(IllegalArgumentException.class, () -> new Channel<>(0));
    assertThat(scope.timeScale()).isEqualTo(2);
  }

  @Test
  void changesOfSpeedAddUpToNoError() {
    scope.start(note(Wait.seconds(1), "timer"));
    for (int frame = 0; frame < 120; frame++) {
      for (double speed : new double[] {1e-15, 0, 1 / 3.0, 7, 0.5}) {
        scope.setTimeScale(speed);
      }
      scheduler.update(1 / 60.0);
    }
    expect("timer@120");
    assertThat(scope.time()).isWithin(1e-8).of(1);
  }

  @Test
  void theDeltaIsWhatTheFrameAddedWhateverHappensSince() {
    scope.setTimeScale(2);
    scope.start(note(Wait.frames(9), "busy"));
    frames(1);
    scope.setTimeScale(0.5);
    scope.skip(0.1);
    Scope inner = scope.newScope();
    scope.pause();
    assertThat(scope.deltaTime()).isEqualTo(0.5);
    assertThat(inner.deltaTime()).isEqualTo(0.5);
    assertThat(inner.time()).isWithin(1e-9).of(0.6);
    frames(1);
    assertThat(inner.deltaTime()).isEqualTo(0);
  }

  @Test
  void aSkipRunsRealTimeAndContextsDown() {
    scope.start(note(Wait.realSeconds(1), "real"));
    scope.start(
        note(
            Wait.custom(
                since -> {
                  if (!Co.isSkipping()) {
                    log(since.frames() + " " + since.seconds() + " " + since.realSeconds());
                  }
                  return since.frames() < 32;
                }),
            "custom"));
    frames(1);
    assertThat(scope.skip(0.5)).isFalse();
    frames(1);
    expect("1 0.25 0.25", "real@2", "32 1.0 1.0", "custom@2");
  }

  @Test
  void theSchedulerItselfCanBeSkipped() {
    scheduler.setTimeScale(0);
    scheduler.start(after(Wait.seconds(2), () -> log(Co.time() + " " + Co.isSkipping())));
    assertThat(scheduler.skip(Double.POSITIVE_INFINITY)).isTrue();
    expect("2.0 true");
    assertThat(scheduler.time()).isEqualTo(2);
    assertThat(scheduler.frame()).isEqualTo(0);
  }

  @Test
  void aBudgetIsSharedAndStartsAfreshInEachFrame() {
    Runnable work =
        () -> {
          log(Co.overBudget(4));
          nanos += 3_000_000;
        };
    for (int frames : new int[] {1, 1, 1, 2}) {
      scope.start(after(Wait.frames(frames), work));
    }
    frames(2);
    expect("false", "false", "true", "false");
    assertThrows(IllegalStateException.class, () -> Co.overBudget(4));
    assertThrows(IllegalStateException.class, Co::time);
    assertThat(Co.isSkipping()).isFalse();
  }

  @Test
  void aTweenStandsStillInAPauseAndBeatsAnEqualTimeout() {
    Job<Void> job = scope.start(Routine.timeout(1, Routine.tween(1, this::log)));
    frames(1);
    job.pause();
    frames(5);
    job.resume();
    frames(3);
    expect("0.0", "0.25", "0.5", "0.75", "1.0");
    assertThat(job.state()).isEqualTo(Job.State.COMPLETED);
  }

  @Test
  void selectNamesTheWinnerOrThrowsItsFailure() {
    scope.start(watch("a", Routine.<Object>select(work("slow", never()), work("quick", null))));
    scope.start(watch("b", Routine.select(never(), failAfter(null, "lost"))));
    frames(1);
    expect("quick leaves", "slow leaves", "a got Winner[index=1, value=quick]", "b caught lost");
  }

  @Coroutine
  Routine<Winner> crown() {
    Routine.Winner<String> first = Co.await(Routine.select(atOnce()));
    Winner own = new Winner(first.value());
    Co.yield();
    return Co.result(own);
  }

  @Test
  void aUsersClassMayBeCalledWinnerToo() {
    scope.start(watch("court", crown()));
    frames(1);
    expect("court got Winner[name=now]");
  }

  @Test
  void aFireFillsEveryListenerBeforeAnyoneResumes() {
    Signal<String> signal = new Signal<>();
    Channel<String> first = signal.listen();
    Channel<String> second = signal.listen();
    scope.start(after(first.receive(), () -> signal.fire("echo")));
    signal.fire(null);
    second.close();
    signal.fire("late");
    for (int i = 0; i < 3; i++) {
      scope.start(watch("second", second.receive()));
    }
    expect("second got null", "second got echo", "second caught ChannelClosedException");
    assertThat(first.size()).isEqualTo(2);
  }

  @Test
  void aSignalKeepsAListenerOnlyForAReceiver() {
    Signal<String> signal = new Signal<>();
    WeakReference<Channel<String>> forgotten = new WeakReference<>(signal.listen());
    new Scheduler().start(watch("waiter", signal.listen().receive()));
    for (int i = 0; i < 20 && !forgotten.refersTo(null); i++) {
      System.gc();
    }
    assertThat(forgotten.refersTo(null)).isTrue();
    signal.fire("news");
    expect("waiter got news");
  }

  @Coroutine
  Routine<Void> pauseAndReceive(Channel<String> channel) {
    scope.pause();
    log(Co.await(channel.receive()));
    return Co.done();
  }

  @Test
  void aReceiverThatAPauseHeldBackLeavesTheFrameWaitersWhole() {
    Channel<String> channel = new Channel<>();
    scope.start(pauseAndReceive(channel));
    scope.start(note(Wait.frames(1), "next"));
    scope.resume();
    frames(2);
    channel.offer("item");
    expect("next@2", "item");
    assertThat(scope.jobs()).isEmpty();
  }

  @Coroutine
  Routine<String> state(int changesLeft) {
    return changesLeft == 0 ? work("last", null) : state(changesLeft - 1);
  }

  @Test
  void handingOverGoesPastTheLimitOnDepth() {
    Job<String> job = scope.start(state(1_100_000));
    frames(1);
    expect("last leaves");
    assertThat(job.name()).isEqualTo("state");
    assertThat(job.result()).isEqualTo("last");
  }
}
