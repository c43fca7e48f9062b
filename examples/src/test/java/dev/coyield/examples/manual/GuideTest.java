package dev.coyield.examples.manual;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** Runs the snippets of the guide. */
class GuideTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final Channel<String> messages = new Channel<>();
  private final Signal<Boolean> alarm = new Signal<>();
  private final Signal<Boolean> yes = new Signal<>();
  private final Signal<Boolean> no = new Signal<>();

  @Test
  void aBlockOpensTheDoorAndClosesIt() {
    Door door = new Door();
    Scheduler scheduler = new Scheduler();
    Job<Void> job =
        scheduler.launch(
            () -> {
              Co.yield(door.slideTo(1));
              Co.yield(Wait.seconds(5));
              Co.yield(door.slideTo(0));
            });
    while (!job.isDone()) {
      scheduler.update(1 / 60.0);
    }
    assertEquals(9, scheduler.time(), 1e-6);
    assertEquals(0, door.openness);
  }

  @Test
  void aBlockGivesAResult() {
    Signal<Integer> left = new Signal<>();
    Signal<Integer> right = new Signal<>();
    Routine<Integer> sum = Co.routine(() -> Co.await(left) + Co.await(right));
    Job<Integer> job = scheduler.start(sum);
    left.fire(1);
    right.fire(2);
    assertEquals(3, job.result());
  }

  @Test
  void aScopeStopsItsJobs() {
    Scope scope = scheduler.newScope();
    scope.start("dance", dance());
    scope.stop("dance");
    scope.pause();
    scope.close();
    assertEquals(List.of(), scheduler.jobs());
  }

  @Test
  void everyKindOfWaitEnds() {
    messages.offer("hello");
    Job<List<Object>> job =
        scheduler.start(waitForAll(other -> true, id -> completedFuture(new Profile(id)), 7));
    scheduler.advanceFrames(200);
    alarm.fire(true);
    no.fire(true);
    assertEquals(List.of("hello", new Profile(7), 1, new Reply()), job.result());
  }

  @Test
  void aCheckedFailureOfAFutureIsCaught() {
    Disk broken = path -> failedFuture(new IOException(path));
    assertEquals("", scheduler.runUntilDone(readSettings(broken, "settings")));
  }

  static class Door {
    double openness;

    @Coroutine
    Routine<Void> slideTo(double target) {
      double start = openness;
      Co.yield(Routine.tween(2, share -> openness = start + share * (target - start)));
      return Co.done();
    }
  }

  @Coroutine
  Routine<List<Object>> waitForAll(Player player, Database database, int id) {
    Co.yield(Wait.seconds(0.5));
    Co.yield(Wait.until(() -> player.isNear(this)));
    String line = Co.await(messages.receive());
    Profile profile = Co.await(database.loadAsync(id));
    Co.yield(Routine.race(dance(), alarm));
    int answer = Co.await(Routine.select(yes, no)).index();
    Reply reply = Co.await(Routine.timeout(5, request()));
    return Co.result(List.of(line, profile, answer, reply));
  }

  @Coroutine
  Routine<String> readSettings(Disk files, String path) {
    String settings;
    try {
      Co.mayThrow(IOException.class);
      settings = Co.await(files.readAsync(path));
    } catch (IOException e) {
      settings = "";
    }
    return Co.result(settings);
  }

  private static Routine<Void> dance() {
    return Routine.tween(1000, share -> {});
  }

  private static Routine<Reply> request() {
    return Co.result(new Reply());
  }

  interface Player {
    boolean isNear(Object other);
  }

  interface Database {
    CompletionStage<Profile> loadAsync(int id);
  }

  interface Disk {
    CompletionStage<String> readAsync(String path);
  }

  record Profile(int id) {}

  record Reply() {}
}
