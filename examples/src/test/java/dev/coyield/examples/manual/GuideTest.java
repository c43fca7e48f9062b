package dev.coyield.examples.manual;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the snippets of the guide, up to its recipes, and the one for those who come from Unity. */
class GuideTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final Door door = new Door();
  private final Channel<String> messages = new Channel<>();
  private final Signal<Boolean> alarm = new Signal<>();
  private final Signal<Boolean> yes = new Signal<>();
  private final Signal<Boolean> no = new Signal<>();
  private double alpha;
  private int toggles;

  @Test
  void aDoorOpensInTwoSeconds() {
    Scheduler scheduler = new Scheduler();
    Job<Void> job = scheduler.start(door.open(2));
    while (!job.isDone()) {
      scheduler.update(1 / 60.0);
    }
    assertEquals(2, scheduler.time(), 0.02);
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
    assertEquals(1, alpha);
  }

  @Test
  void aCheckedFailureOfAFutureIsCaught() {
    Disk broken = path -> failedFuture(new IOException(path));
    assertEquals("", scheduler.runUntilDone(readSettings(broken, "settings")));
  }

  @Test
  void aScopeStopsItsJobs() {
    int route = 0;
    Scope scope = scheduler.newScope();
    scope.start("patrol", patrol(route));
    scope.stop("patrol");
    scope.pause();
    scope.close();
    assertEquals(List.of(), scheduler.jobs());
  }

  @Test
  void aTreeIsWalkedInOrder() {
    Node<Integer> tree = new Node<>(new Node<>(null, 1, null), 2, new Node<>(null, 3, null));
    assertIterableEquals(List.of(1, 2, 3), new Tree<Integer>().inOrder(tree));
  }

  @Test
  void aFileIsReadAsFarAsItIsAskedFor(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("mail"), "To: you\n\nHello\n");
    List<String> headers = new ArrayList<>();
    try (Generator<String> lines = lines(file)) {
      for (String line : lines) {
        if (line.isEmpty()) {
          break;
        }
        headers.add(line);
      }
    }
    assertEquals(List.of("To: you"), headers);
  }

  @Test
  void aLightBlinksAsInUnity() {
    Scope scope = scheduler.newScope();
    scope.start(blink(3));
    scheduler.advanceFrames(59);
    assertEquals(2, toggles);
  }

  static class Door {
    double openness;

    @Coroutine
    Routine<Void> open(double seconds) {
      while (openness < 1) {
        Co.yield();
        openness += Co.deltaTime() / seconds;
      }
      return Co.done();
    }
  }

  @Coroutine
  Routine<List<Object>> waitForAll(Player player, Database database, int id) {
    Co.yield(Wait.seconds(0.5));
    Co.yield(Wait.until(() -> player.isNear(this)));
    Co.yield(door.open(2));
    String line = Co.await(messages.receive());
    Profile profile = Co.await(database.loadAsync(id));
    Co.yield(Routine.tween(0.3, share -> alpha = share));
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

  static class Tree<T> {
    @Coroutine
    Iterable<T> inOrder(Node<T> node) {
      if (node != null) {
        Co.yieldAll(inOrder(node.left));
        Co.yield(node.value);
        Co.yieldAll(inOrder(node.right));
      }
      return Co.done();
    }
  }

  @Coroutine
  static Generator<String> lines(Path file) throws IOException {
    try (BufferedReader reader = Files.newBufferedReader(file)) {
      for (String line; (line = reader.readLine()) != null; ) {
        Co.yield(line);
      }
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> blink(int times) {
    for (int i = 0; i < times; i++) {
      toggle();
      Co.yield(Wait.seconds(0.5));
    }
    return Co.done();
  }

  private void toggle() {
    toggles++;
  }

  private Routine<Void> patrol(int route) {
    return blink(route + 1);
  }

  private Routine<Void> dance() {
    return blink(1000);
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

  record Node<T>(Node<T> left, T value, Node<T> right) {}
}
