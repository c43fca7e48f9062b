package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.Scope;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** Runs the snippets of the page on stopping, and checks what it says of them. */
class StoppingTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final Scope matches = scheduler.newScope();
  private final CompletableFuture<Table> free = new CompletableFuture<>();
  private final CompletableFuture<Void> stored = new CompletableFuture<>();
  private final List<String> events = new ArrayList<>();
  private final Table table = new Table();

  @Test
  void aStoppedMatchStoresItsScoreBeforeItGivesUpTheTable() {
    free.complete(table);
    Job<Void> job = matches.start(match());
    scheduler.advanceFrames(120);
    job.stop();
    assertTrue(job.isStopping());
    assertEquals(List.of("store 2"), events);

    stored.complete(null);
    scheduler.advanceFrames(1);
    assertEquals(Job.State.STOPPED, job.state());
    assertEquals(List.of("store 2", "close"), events);
  }

  @Test
  void aTableThatComesTooLateIsClosed() {
    assertThrows(RoutineTimeoutException.class, () -> scheduler.runUntilDone(match()));
    free.complete(table);
    assertEquals(List.of("close"), events);
  }

  @Test
  void aShutdownEndsWithTheCleanUp() {
    free.complete(table);
    matches.start(match());
    Job<Void> shutdown = scheduler.start(shutDown(matches));
    stored.complete(null);
    scheduler.advanceFrames(1);
    assertTrue(shutdown.isDone());
    assertEquals(List.of("store 0", "close"), events);
  }

  @Test
  void aShutdownKillsCleanUpThatOutlastsItsDeadline() {
    free.complete(table);
    Job<Void> job = matches.start(match());
    scheduler.runUntilDone(shutDown(matches));
    assertEquals(10, scheduler.time(), 1e-6);
    assertEquals(Job.State.STOPPED, job.state());
    assertEquals(List.of("store 0", "close"), events);
  }

  @Coroutine
  Routine<Void> match() {
    try (Table table = Co.await(Routine.timeout(5, reserveTable()))) {
      try {
        Co.yield(play(table));
      } finally {
        Co.await(storeScore(table));
      }
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> shutDown(Scope scope) {
    scope.close();
    Co.yield(Routine.race(scope.join(), Wait.seconds(10)));
    scope.killAll();
    return Co.done();
  }

  @Coroutine
  Routine<Void> play(Table table) {
    while (true) {
      Co.yield(Wait.seconds(1));
      table.score++;
    }
  }

  private CompletionStage<Table> reserveTable() {
    return free;
  }

  private CompletionStage<Void> storeScore(Table table) {
    events.add("store " + table.score);
    return stored;
  }

  final class Table implements AutoCloseable {
    int score;

    @Override
    public void close() {
      events.add("close");
    }
  }
}
