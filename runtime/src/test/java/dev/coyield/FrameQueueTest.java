package dev.coyield;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The short cuts that jobs take when they wait for one frame after another. */
class FrameQueueTest {
  private final Scheduler scheduler = new Scheduler();
  private final List<Object> log = new ArrayList<>();

  @Test
  void keepsItsOrderFromFrameToFrame() {
    List<Integer> numbers = IntStream.range(0, 1_000).boxed().toList();
    numbers.forEach(number -> everyFrame(() -> log.add(number)));
    for (int frame = 0; frame < 2; frame++) {
      log.clear();
      scheduler.update(0);
      assertEquals(numbers, log);
    }
  }

  @Test
  void aJobThatStopsItselfEndsInThatFrame() {
    Job<?> job = everyFrame(() -> inFirstFrame(() -> scheduler.jobs().get(0).stop()));
    scheduler.update(0);
    assertEquals(Job.State.STOPPED, job.state());
  }

  @Test
  void aJobThatPausesItselfRunsNoMore() {
    everyFrame(
        () -> {
          log.add(scheduler.frame());
          inFirstFrame(scheduler::pause);
        });
    scheduler.update(0);
    scheduler.update(0);
    assertEquals(List.of(0L, 1L), log);
  }

  @Test
  void aWokenJobRunsBeforeTheNextInTheQueue() {
    Signal<String> signal = new Signal<>();
    var unused = scheduler.start(Routine.race(signal)).toFuture().thenAccept(log::add);
    everyFrame(() -> inFirstFrame(() -> signal.fire("woken")));
    everyFrame(() -> inFirstFrame(() -> log.add("next")));
    scheduler.update(0);
    assertEquals(List.of("woken", "next"), log);
  }

  private void inFirstFrame(Runnable action) {
    if (scheduler.frame() == 1) {
      action.run();
    }
  }

  private Job<?> everyFrame(Runnable step) {
    Stream<Object> steps =
        Stream.generate(
            () -> {
              step.run();
              return null;
            });
    return scheduler.start(Routine.of(steps.iterator()));
  }
}
