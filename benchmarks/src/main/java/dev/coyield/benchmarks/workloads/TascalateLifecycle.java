package dev.coyield.benchmarks.workloads;

import static net.tascalate.async.CallContext.async;
import static net.tascalate.async.CallContext.await;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import net.tascalate.async.Scheduler;
import net.tascalate.async.SchedulerProvider;
import net.tascalate.async.async;
import net.tascalate.async.suspendable;

/**
 * The peer of {@link CoyieldLifecycle}. A frame completes the futures that wait for it. Each method
 * is handed its scheduler, which saves Tascalate a search for one in every call.
 */
public final class TascalateLifecycle {
  private static final Scheduler SAME_THREAD = Scheduler.sameThreadContextless();

  private final Queue<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
  private long total;

  private TascalateLifecycle() {}

  /** As {@link CoyieldLifecycle#startAwaitFinish}. */
  public static Trial startAwaitFinish(int jobs) {
    TascalateLifecycle game = new TascalateLifecycle();
    return () -> {
      for (int i = 0; i < jobs; i++) {
        game.parent(i, SAME_THREAD);
      }
      return game.runFrame(jobs);
    };
  }

  /** As {@link CoyieldLifecycle#awaitChildren}, with Tascalate's cheaper kind of child. */
  public static Trial callSuspendableChildren(int jobs) {

    TascalateLifecycle game = new TascalateLifecycle();
    for (int i = 0; i < jobs; i++) {
      game.callForEver(i, SAME_THREAD);
    }
    return () -> game.runFrame(jobs);
  }

  private long runFrame(int jobs) {
    total = 0;
    for (int due = waiting.size(); due > 0; due--) {
      waiting.remove().complete(true);
    }
    Trial.expect(jobs * (jobs + 1L) / 2, total);
    return jobs;
  }

  private CompletionStage<Boolean> nextFrame() {
    CompletableFuture<Boolean> frame = new CompletableFuture<>();
    waiting.add(frame);
    return frame;
  }

  private @async void parent(int number, @SchedulerProvider Scheduler scheduler) {
    int result = await(asyncChild(number, scheduler));
    total += result;
  }

  @SuppressWarnings("UnusedVariable") // Tascalate's rewritten code reads the scheduler.
  private @async void callForEver(int number, @SchedulerProvider Scheduler scheduler) {
    while (true) {
      int result = suspendableChild(number);
      total += result;
    }
  }

  @SuppressWarnings("UnusedVariable")
  private @async CompletionStage<Integer> asyncChild(
      int number, @SchedulerProvider Scheduler scheduler) {
    await(nextFrame());
    return async(number + 1);
  }

  private @suspendable int suspendableChild(int number) {
    await(nextFrame());
    return number + 1;
  }
}
