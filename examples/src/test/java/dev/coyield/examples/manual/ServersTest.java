package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the snippets of the page on servers, on a real event loop. */
@Timeout(60)
class ServersTest {
  static final ThreadLocal<String> PLAYER = new ThreadLocal<>();

  private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
  private final Executor pool = ForkJoinPool.commonPool();
  private final Database database = new Database();
  private final List<String> logged = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> hasShield = new CompletableFuture<>();

  @AfterEach
  void endTheLoop() {
    loop.shutdownNow();
  }

  @Test
  void eachSessionLogsItsOwnPlayerAndSavesHoweverItEnds() {
    Scheduler scheduler = new Scheduler();
    scheduler.carry(PLAYER);
    Scheduler.Host host = scheduler.runOn(loop);

    Channel<String> lines = new Channel<>(100);
    Job<Void> job = scheduler.post(session(lines));
    scheduler.execute(() -> lines.offer("ann"));

    Channel<String> others = new Channel<>(100);
    Job<Void> other = scheduler.post(session(others));
    scheduler.execute(() -> List.of("bob", "sword").forEach(others::offer));
    scheduler.execute(others::close);
    other.toFuture().join();

    scheduler.execute(() -> lines.offer("shield"));
    hasShield.thenRunAsync(job::stop, scheduler).join();
    job.toFuture().exceptionally(stopped -> null).join();
    host.close();

    assertEquals(Job.State.STOPPED, job.state());
    assertEquals(List.of("bob: sword", "ann: shield"), logged);
    assertEquals(List.of("bob [sword]", "ann [shield]"), database.saved);
  }

  @Coroutine
  Routine<Void> session(Channel<String> lines) {
    String name = Co.await(Routine.timeout(30, lines.receive()));
    PLAYER.set(name);
    Profile profile = Co.await(CompletableFuture.supplyAsync(() -> database.load(name), pool));
    try {
      for (String line : Co.each(lines)) {
        handle(profile, line);
      }
    } finally {
      Co.await(CompletableFuture.runAsync(() -> database.save(profile), pool));
    }
    return Co.done();
  }

  private void handle(Profile profile, String line) {
    logged.add(PLAYER.get() + ": " + line);
    profile.items().add(line);
    if (line.equals("shield")) {
      hasShield.complete(null);
    }
  }

  record Profile(String name, List<String> items) {}

  static class Database {
    final List<String> saved = new CopyOnWriteArrayList<>();

    Profile load(String name) {
      return new Profile(name, new ArrayList<>());
    }

    void save(Profile profile) {
      saved.add(profile.name() + " " + profile.items());
    }
  }
}
