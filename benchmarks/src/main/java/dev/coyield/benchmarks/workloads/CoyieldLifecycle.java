package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.List;

/** The beginning and the end of a job's life. */
public final class CoyieldLifecycle {
  private final Scheduler scheduler = new Scheduler();
  private long total;

  private CoyieldLifecycle() {}

  /** A round starts jobs that each await a child, which takes one frame, and then finish. */
  public static Trial startAwaitFinish(int jobs) {
    CoyieldLifecycle game = new CoyieldLifecycle();
    return () -> {
      for (int i = 0; i < jobs; i++) {
        game.scheduler.start(game.parent(i));
      }
      return game.runFrame(jobs);
    };
  }

  /** Jobs await one child after another, and a round is the frame in which each child ends. */
  public static Trial awaitChildren(int jobs) {
    CoyieldLifecycle game = new CoyieldLifecycle();
    for (int i = 0; i < jobs; i++) {
      game.scheduler.start(game.awaitForEver(i));
    }
    return () -> game.runFrame(jobs);
  }

  /** A round stops sleeping jobs one by one, and each runs a {@code finally} block. */
  public static Trial stopSleepers(int jobs) {
    CoyieldLifecycle game = new CoyieldLifecycle();
    List<Job<Void>> sleepers = new ArrayList<>();
    return new Trial() {
      @Override
      public void prepare() {
        game.total = 0;
        sleepers.clear();
        for (int i = 0; i < jobs; i++) {
          sleepers.add(game.scheduler.start(game.sleeper(1 + i % 60)));
        }
      }

      @Override
      public long round() {
        for (Job<Void> sleeper : sleepers) {
          sleeper.stop();
        }
        Trial.expect(jobs, game.total);
        return jobs;
      }
    };
  }

  private long runFrame(int jobs) {
    total = 0;
    scheduler.update(1 / 60.0);
    Trial.expect(jobs * (jobs + 1L) / 2, total);
    return jobs;
  }

  @Coroutine
  Routine<Void> awaitForEver(int number) {
    while (true) {
      int result = Co.await(child(number));
      total += result;
    }
  }

  @Coroutine
  Routine<Void> parent(int number) {
    int result = Co.await(child(number));
    total += result;
    return Co.done();
  }

  @Coroutine
  static Routine<Integer> child(int number) {
    Co.yield();
    return Co.result(number + 1);
  }

  @Coroutine
  Routine<Void> sleeper(int seconds) {
    try {
      Co.yield(Wait.seconds(seconds));
    } finally {
      total++;
    }
    return Co.done();
  }
}
