package dev.coyield.examples.lobby;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Job;
import dev.coyield.Scheduler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The sockets are real. Time moves only when a test says so, so a slow machine changes nothing. */
@Timeout(180)
class LobbyServerTest {
  private static final Limits LIMITS = Limits.DEFAULT;

  private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
  private final Scheduler scheduler = new Scheduler();
  private final List<Throwable> failures = new CopyOnWriteArrayList<>();
  private final List<Client> clients = new ArrayList<>();
  private final ExecutorService database = Executors.newSingleThreadExecutor();
  private final AtomicInteger queries = new AtomicInteger();
  private final VisitStore store =
      new VisitStore(
          query -> {
            queries.incrementAndGet();
            database.execute(query);
          });
  private LobbyServer server;
  private InetSocketAddress address;
  private CompletableFuture<Void> serving;

  @BeforeEach
  void start() throws Exception {
    server = new LobbyServer(0, store, LIMITS);
    address = server.address();
    scheduler.onError((job, failure) -> failures.add(failure));
    serving = scheduler.start(server.serve()).toFuture();
    var unused =
        loop.scheduleWithFixedDelay(() -> scheduler.update(0), 0, 100, TimeUnit.MICROSECONDS);
  }

  @AfterEach
  void shutsDownCleanly() throws Exception {
    try {
      for (Client client : clients) {
        client.close();
      }
      server.shutDown();
      serving.get(60, TimeUnit.SECONDS);
      assertEquals(List.of(), onLoop(scheduler::jobs));
      assertEquals(List.of(), failures);
    } finally {
      loop.shutdownNow();
      database.shutdownNow();
    }
  }

  @Test
  void servesAThousandClientsOfWhichSomeDropOrStall() throws Exception {
    List<Client> players = new ArrayList<>();
    List<Client> stalled = new ArrayList<>();
    List<Client> dropping = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      Client client = connect();
      switch (i % 20) {
        case 0 -> stalled.add(client);
        case 1 -> {
          client.write("LOGIN hal");
          stalled.add(client);
        }
        case 2 -> dropping.add(client);
        case 3 -> dropping.add(client.logIn("dropping" + i));
        case 4 -> client.logIn("deaf" + i);
        default -> players.add(client.logIn("player" + i));
      }
    }
    Client first = players.get(0);
    assertEquals("PLAYERS 850", first.ask("WHO"));
    assertEquals(1000, connections());

    for (Client client : dropping) {
      client.drop();
    }
    awaitConnections(900);
    assertEquals("PLAYERS 800", first.ask("WHO"));

    first.write("SAY hello\n");
    for (Client player : players) {
      player.expect("SAID player5 hello");
    }

    advance(LIMITS.loginSeconds());
    for (Client client : stalled) {
      client.expectFarewell("login timeout");
    }
    advance(LIMITS.farewellSeconds());
    assertEquals(800, connections());

    server.shutDown();
    for (Client player : players) {
      player.expect("TICK 1");
      player.expectFarewell("shutting down");
      player.close();
    }
    awaitConnections(50);
    assertFalse(serving.isDone(), "the deaf clients still have time to hang up");
    advance(LIMITS.farewellSeconds());
    serving.get(60, TimeUnit.SECONDS);
  }

  @Test
  void aNameIsFreeAgainWhenItsOwnerLeaves() throws Exception {
    Client first = connect().logIn("red");
    Client second = connect();
    assertTrue(second.ask("WHO").startsWith("ERROR say LOGIN"));
    assertEquals("ERROR that name is taken", second.ask("LOGIN red"));
    first.write("QUIT\r\n");
    first.expectFarewell("see you");
    assertTrue(second.logIn("red").ask("DANCE").startsWith("ERROR say SAY"));
  }

  @Test
  void linesMayArriveInAnyPieces() throws Exception {
    Client client = connect().logIn("red");
    for (byte piece : "SAY grüß\n".getBytes(UTF_8)) {
      client.write(new byte[] {piece});
    }
    client.write("WHO\nWHO\n");
    client.endOutput();
    client.expect("SAID red grüß");
    client.expect("PLAYERS 1");
    client.expect("PLAYERS 1");
    client.expectFarewell("end of input");
  }

  @Test
  void aLineOverTheLimitEndsTheVisit() throws Exception {
    Client client = connect().logIn("red");
    String longest = "x".repeat(LIMITS.lineBytes() - "SAY \n".length());
    assertEquals("SAID red " + longest, client.ask("SAY " + longest));
    client.write("SAY " + longest + "x\n" + "y".repeat(10_000));
    client.expectFarewell("line too long");
  }

  @Test
  void aClientThatNeverReadsIsDismissedAndHoldsNobodyUp() throws Exception {
    connect().logIn("deaf");
    Client talker = connect().logIn("talker");
    String text = "x".repeat(500);
    // The system's socket buffers fill first, and they can hold megabytes.
    while (talker.ask("WHO").equals("PLAYERS 2")) {
      talker.write(("SAY " + text + "\n").repeat(50));
      for (int i = 0; i < 50; i++) {
        talker.expect("SAID talker " + text);
      }
    }
    advance(LIMITS.farewellSeconds());
    assertEquals(1, connections());
  }

  @Test
  void requestsThatOutrunTheirRepliesWaitForRoom() throws Exception {
    server.shutDown();
    serving.get(60, TimeUnit.SECONDS);
    server = new LobbyServer(0, store, new Limits(30, 2, 5, 512, 2));
    address = server.address();
    serving = scheduler.post(server.serve()).toFuture();

    Client client = connect().logIn("eager");
    client.write("WHO\n".repeat(200) + "QUIT\n");
    for (int i = 0; i < 200; i++) {
      client.expect("PLAYERS 1");
    }
    client.expectFarewell("see you");
  }

  @Test
  void aSearchReadsOnlyThePagesThatItNeeds() throws Exception {
    for (int i = 0; i < 3 * VisitStore.PAGE_SIZE; i++) {
      store.add(new VisitStore.Visit("old" + i, i));
    }
    Client client = connect().logIn("red");
    queries.set(0);
    assertEquals("SEEN old40 40", client.ask("SEEN old40"));
    assertEquals(1, queries.getAndSet(0));
    assertEquals("SEEN old39 39", client.ask("SEEN old39"));
    assertEquals(2, queries.getAndSet(0));
    assertEquals("NEVER SEEN", client.ask("SEEN red"));
    assertEquals(3, queries.get());
  }

  @Test
  void aVisitIsStoredHoweverItEnds() throws Exception {
    Client quitting = connect().logIn("quitting");
    assertEquals("SAID quitting hi", quitting.ask("SAY hi"));
    quitting.write("QUIT\n");
    quitting.expectFarewell("see you");
    connect().logIn("dropping").drop();
    Client staying = connect().logIn("staying");
    server.shutDown();
    staying.expectFarewell("shutting down");
    advance(LIMITS.farewellSeconds());
    serving.get(60, TimeUnit.SECONDS);

    server = new LobbyServer(0, store, LIMITS);
    address = server.address();
    serving = scheduler.post(server.serve()).toFuture();
    Client client = connect().logIn("red");
    assertEquals("SEEN quitting 1", client.ask("SEEN quitting"));
    assertEquals("SEEN dropping 0", client.ask("SEEN dropping"));
    assertEquals("SEEN staying 0", client.ask("SEEN staying"));
  }

  @Test
  void aShutdownWaitsForAStuckStoreOnlyUntilItsDeadline() throws Exception {
    CompletableFuture<Void> mended = new CompletableFuture<>();
    database.execute(mended::join);
    try {
      Client client = connect().logIn("red");
      server.shutDown();
      client.expectFarewell("shutting down");
      advance(LIMITS.shutdownSeconds() - 1);
      assertEquals(1, connections());
      advance(1);
      serving.get(60, TimeUnit.SECONDS);
    } finally {
      mended.complete(null);
    }
  }

  @Test
  void ticksEveryFiveSeconds() throws Exception {
    Client client = connect().logIn("red");
    for (int tick = 1; tick <= 3; tick++) {
      advance(4);
      assertEquals("PLAYERS 1", client.ask("WHO"));
      advance(1);
      client.expect("TICK " + tick);
    }
  }

  private Client connect() throws IOException {
    Client client = new Client(address);
    clients.add(client);
    return client;
  }

  private long connections() throws Exception {
    return onLoop(() -> scheduler.jobs().stream().map(Job::name).filter("session"::equals).count());
  }

  private void awaitConnections(int count) throws Exception {
    while (connections() != count) {
      Thread.sleep(5);
    }
  }

  private void advance(double seconds) throws Exception {
    loop.submit(() -> scheduler.update(seconds)).get();
  }

  private <T> T onLoop(Callable<T> task) throws Exception {
    return loop.submit(task).get();
  }
}
