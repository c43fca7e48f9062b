package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RetentionTest extends Stage {
  private final List<WeakReference<Object>> tracked = new ArrayList<>();

  private <T> T track(T object) {
    tracked.add(new WeakReference<>(object));
    return object;
  }

  private void assertAllCollected(Object stillHeld) {
    try {
      for (int i = 0; i < 20 && !tracked.isEmpty(); i++) {
        System.gc();
        tracked.removeIf(reference -> reference.refersTo(null));
      }
      assertThat(tracked.stream().map(Reference::get).toList()).isEmpty();
    } finally {
      Reference.reachabilityFence(stillHeld);
    }
  }

  @Coroutine
  Routine<Void> holder(Object argument, Object wait) {
    Object local = track(new Object());
    Co.yield(wait);
    assertThat(local).isNotSameInstanceAs(argument);
    return Co.done();
  }

  private Object[] longWaits() {
    Scheduler other = new Scheduler();
    return new Object[] {
      null,
      Wait.frames(99),
      Wait.seconds(99),
      Wait.realSeconds(99),
      Wait.every(99),
      Wait.until(() -> false),
      Wait.custom(since -> true),
      Wait.lateUpdate(),
      new Signal<>(),
      new Channel<>().receive(),
      new CompletableFuture<>(),
      other.start(note(never(), "job")),
      other.start(note(never(), "job")).join(),
      Routine.timeout(99, Routine.all(new Signal<>(), Wait.seconds(99)))
    };
  }

  @Test
  void nothingThatAStoppedJobWaitedForHoldsIt() {
    Object[] waits = longWaits();
    for (Object wait : waits) {
      track(scheduler.start(track(holder(track(new Object()), wait)))).stop();
    }
    track(scheduler.post(holder(track(new Object()), null))).stop();
    assertAllCollected(waits);
  }

  @Test
  void aStoppedJobAndItsRoutineHoldNothing() {
    List<Object> held = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      held.add(
          holder(
              track(new Object()),
              track(Routine.all(track(new Signal<>()), track(new Forever())))));
      held.add(scheduler.start((Routine<?>) held.get(held.size() - 1)));
      scheduler.pause(); // So the second one never runs.
    }
    scheduler.stopAll();
    assertAllCollected(held);
  }

  private static final class Forever implements Wait {
    @Override
    public boolean keepWaiting(Wait.Context since) {
      return true;
    }
  }

  @Test
  void theSchedulerHoldsNoFinishedJobAndNoClosedScope() {
    for (Object wait :
        new Object[] {null, Wait.frames(2), Wait.seconds(0.3), Wait.until(() -> true)}) {
      track(scheduler.start(holder(track(new Object()), wait)));
      track(scheduler.post(after(wait, () -> track(Co.scope()).start(note(never(), "inner")))));
    }
    track(scheduler.newScope()).close();
    frames(3);
    assertAllCollected(scheduler);
  }

  @Test
  void aDroppedResultIsNotKeptPastTheNextSuspension() {
    Signal<Object> signal = new Signal<>();
    scheduler.start(Routine.of(List.of(signal, Wait.seconds(99)).iterator()));
    signal.fire(track(new Object()));
    assertAllCollected(scheduler);
  }

  @Coroutine
  Generator<Object> elements(Object argument) {
    Co.yield(track(new Object()));
    Co.yield(argument);
    return Co.done();
  }

  @Test
  void aClosedGeneratorHoldsNeitherArgumentNorElement() {
    Generator<Object> generator = elements(track(new Object()));
    assertThat(generator.hasNext()).isTrue();
    generator.close();
    assertAllCollected(generator);
  }
}
