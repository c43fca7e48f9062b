package dev.coyield.examples.manual;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.AsyncGenerator;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.test.TestScheduler;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the snippets of the page on generators, and checks the limits that it states. */
class GeneratorsTest {
  private final Api api = new Api();

  @Test
  void aFileIsReadAsFarAsItIsAskedFor(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("mail"), "To: you\n\nHello\n");
    List<String> headers;
    try (Stream<String> lines = lines(file)) {
      headers = lines.takeWhile(line -> !line.isEmpty()).toList();
    }
    assertEquals(List.of("To: you"), headers);
  }

  @Test
  void aCheckedFailureComesWhenAnElementIsAskedFor(@TempDir Path directory) throws IOException {
    try (Stream<String> lines = lines(directory.resolve("missing"))) {
      assertThrows(IOException.class, lines.iterator()::hasNext);
    }
  }

  @Test
  void aFlatMappedStreamIsReadOneInnerStreamAtATime() {
    List<Integer> made = new ArrayList<>();
    Stream<Integer> flat = Stream.of(0, 3).flatMap(n -> Stream.of(n + 1, n + 2).peek(made::add));
    assertEquals(1, everyOneOf(flat).next());
    assertEquals(List.of(1, 2), made);
  }

  @Test
  void aLoopThatIsLeftAsksForNoFurtherPage() {
    assertTrue(new TestScheduler().runUntilDone(knows("ann", "ann 1b")));
    assertEquals(2, api.requests);
  }

  @Test
  void aLoopEndsWithTheLastPage() {
    assertFalse(new TestScheduler().runUntilDone(knows("ann", "bob")));
    assertEquals(4, api.requests);
  }

  @Coroutine
  static Stream<String> lines(Path file) throws IOException {
    try (BufferedReader reader = Files.newBufferedReader(file)) {
      for (String line; (line = reader.readLine()) != null; ) {
        Co.yield(line);
      }
    }
    return Co.done();
  }

  @Coroutine
  static Iterator<Integer> everyOneOf(Stream<Integer> numbers) {
    Co.yieldAll(numbers);
    return Co.done();
  }

  @Coroutine
  AsyncGenerator<String> friends(String user) {
    for (Page page = Co.await(api.first(user)); page != null; page = Co.await(api.after(page))) {
      for (String name : page.names()) {
        Co.emit(name);
      }
    }
    return Co.done();
  }

  @Coroutine
  Routine<Boolean> knows(String user, String other) {
    for (String name : Co.each(friends(user))) {
      if (name.equals(other)) {
        return Co.result(true);
      }
    }
    return Co.result(false);
  }

  record Page(String user, int number) {
    List<String> names() {
      return List.of(user + " " + number + "a", user + " " + number + "b");
    }
  }

  /** Serves three pages. */
  static class Api {
    int requests;

    CompletionStage<Page> first(String user) {
      return after(new Page(user, -1));
    }

    CompletionStage<Page> after(Page page) {
      requests++;
      return completedFuture(page.number() < 2 ? new Page(page.user(), page.number() + 1) : null);
    }
  }
}
