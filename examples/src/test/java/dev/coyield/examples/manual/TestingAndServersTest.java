package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;

/** Runs the snippet of the page on testing, and the one on servers that the lobby does not have. */
class TestingAndServersTest {
  @Test
  void theDoorClosesAfterFiveSeconds() {
    TestScheduler scheduler = new TestScheduler();
    Door door = new Door();
    scheduler.start(door.openBriefly());

    scheduler.advance(Duration.ofMillis(4_900));
    assertTrue(door.isOpen());
    scheduler.advance(Duration.ofMillis(100));
    assertFalse(door.isOpen());
  }

  @Test
  void aBlockingCallIsHandedToAPool() {
    Routine<Profile> loading = load(Profile::new, "guest", ForkJoinPool.commonPool());
    assertEquals(new Profile("guest"), new Scheduler().runBlocking(loading));
  }

  @Coroutine
  static Routine<Profile> load(Database database, String name, Executor pool) {
    Profile profile = Co.await(CompletableFuture.supplyAsync(() -> database.load(name), pool));
    return Co.result(profile);
  }

  static class Door {
    private boolean isOpen;

    boolean isOpen() {
      return isOpen;
    }

    @Coroutine
    Routine<Void> openBriefly() {
      isOpen = true;
      Co.yield(Wait.seconds(5));
      isOpen = false;
      return Co.done();
    }
  }

  interface Database {
    Profile load(String name);
  }

  record Profile(String name) {}
}
