package dev.coyield.examples.lobby;

import dev.coyield.AsyncGenerator;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/** Stands for a database: it answers later, on its own thread, and a page at a time. */
final class VisitStore {
  static final int PAGE_SIZE = 20;

  /** The oldest visits are overwritten, so that the example needs no disk. */
  private static final int CAPACITY = 10_000;

  /** What is kept of a player who has left. */
  record Visit(String name, int linesSaid) {}

  /** Visits, newest first. The next page has those numbered below {@code next}, and none at 0. */
  private record Page(List<Visit> visits, long next) {}

  private final Executor thread;
  private final Visit[] visits = new Visit[CAPACITY];
  private long count;

  /** Takes an executor that runs one task at a time, in order. */
  VisitStore(Executor thread) {
    this.thread = thread;
  }

  CompletionStage<Void> add(Visit visit) {
    return CompletableFuture.runAsync(() -> visits[(int) (count++ % CAPACITY)] = visit, thread);
  }

  /** It asks for a page only when the loop over it wants that page's first visit. */
  @Coroutine
  AsyncGenerator<Visit> newestFirst() {
    for (long next = Long.MAX_VALUE; next > 0; ) {
      Page page = Co.await(pageBelow(next));
      for (Visit visit : page.visits()) {
        Co.emit(visit);
      }
      next = page.next();
    }
    return Co.done();
  }

  private CompletionStage<Page> pageBelow(long limit) {
    return CompletableFuture.supplyAsync(
        () -> {
          long oldest = Math.max(0, count - CAPACITY);
          long next = Math.min(limit, count);
          List<Visit> page = new ArrayList<>();
          while (next > oldest && page.size() < PAGE_SIZE) {
            next--;
            page.add(visits[(int) (next % CAPACITY)]);
          }
          return new Page(page, next > oldest ? next : 0);
        },
        thread);
  }
}
