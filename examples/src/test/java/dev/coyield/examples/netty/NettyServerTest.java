package dev.coyield.examples.netty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.LoggerFactory;

/** Real Netty, real Logback and real sockets on loopback. */
@Timeout(180)
class NettyServerTest {
  private static final Logger LOG = (Logger) LoggerFactory.getLogger("dev.coyield.examples.netty");

  /** Each line is the player that the MDC named, and the message. */
  private final BlockingQueue<String> log = new LinkedBlockingQueue<>();

  private final List<Socket> sockets = new ArrayList<>();
  private final BlockingQueue<CompletableFuture<String>> requests = new LinkedBlockingQueue<>();
  private final Map<Scheduler, Thread> threads = new ConcurrentHashMap<>();
  private NettyServer server;
  private InetSocketAddress address;

  private final class Client {
    private final Socket socket = new Socket(address.getAddress(), address.getPort());
    private final BufferedReader in =
        new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));

    Client() throws IOException {
      socket.setSoTimeout(60_000);
      sockets.add(socket);
    }

    Client say(String line) throws IOException {
      socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
      return this;
    }

    Client expect(String line) throws IOException {
      assertEquals(line, in.readLine());
      return this;
    }

    void expectFarewell(String reason) throws IOException {
      expect("BYE " + reason);
      assertNull(in.readLine());
    }
  }

  @BeforeEach
  void captureTheLog() {
    AppenderBase<ILoggingEvent> appender =
        new AppenderBase<>() {
          @Override
          protected void append(ILoggingEvent event) {
            log.add(event.getMDCPropertyMap().get("player") + " " + event.getFormattedMessage());
          }
        };
    appender.start();
    LOG.addAppender(appender);
    LOG.setAdditive(false);
  }

  @AfterEach
  void closeEverything() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    if (server != null) {
      server.close();
    }
    LOG.detachAndStopAllAppenders();
  }

  private void start(Function<String, Routine<String>> service, double patienceSeconds) {
    server = new NettyServer(service, patienceSeconds, UnaryOperator.identity());
    address = server.listen(0);
  }

  private Client logIn(String name) throws IOException, InterruptedException {
    Client client = new Client().say(name).expect("HELLO " + name);
    assertEquals(name + " has come", log.take());
    return client;
  }

  /** A service whose answers the test gives, in any order. */
  @Coroutine
  private Routine<String> askTheTest(String line) {
    CompletableFuture<String> request = new CompletableFuture<>();
    requests.add(request);
    String answer = Co.await(request);
    threads.put(Scheduler.current(), Thread.currentThread());
    LOG.info("asked {}", line);
    return Co.result(answer);
  }

  @Test
  void answersLinesInOrderHoweverTheyArrive() throws Exception {
    start(NettyServer::shout, 600);
    new Client().say("ann\none\ntwo").expect("HELLO ann").expect("ONE").expect("TWO");
  }

  @Test
  void eachLogLineHasItsOwnPlayerThoughTheyShareThreads() throws Exception {
    start(this::askTheTest, 600);
    List<Client> clients = new ArrayList<>();
    List<CompletableFuture<String>> pending = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      clients.add(logIn("p" + i).say("q" + i));
      pending.add(requests.take());
    }
    for (int i : new int[] {3, 0, 5, 1, 4, 2}) {
      pending.get(i).complete("a" + i);
      clients.get(i).expect("a" + i);
      assertEquals("p" + i + " asked q" + i, log.take());
    }
    assertEquals(2, Set.copyOf(threads.values()).size(), "one scheduler for each event loop");

    new Client().say("not a name").expectFarewell("a name has up to 20 letters or digits");
    assertTrue(log.take().startsWith("null has left"), "a new session inherits nobody's name");
  }

  @Test
  void aFailureIsLoggedWithItsPlayerAndEndsOnlyThatSession() throws Exception {
    start(this::askTheTest, 600);
    Client ann = logIn("ann");
    Client bob = logIn("bob").say("crash");
    requests.take().completeExceptionally(new IllegalStateException("broken"));
    bob.expectFarewell("server error");
    assertEquals("bob has left: server error", log.take());
    assertEquals("bob Job \"session\" failed", log.take());
    ann.say("still there?");
    requests.take().complete("yes");
    ann.expect("yes");
  }

  @Test
  void aSilentClientIsDismissedByTheLoopsOwnTimer() throws Exception {
    start(NettyServer::shout, 0.2);
    new Client().expectFarewell("timeout");
  }

  @Test
  void aLongLineOrAHangUpEndsTheSession() throws Exception {
    start(NettyServer::shout, 600);
    logIn("ann").say("x".repeat(NettyServer.LINE_BYTES + 1)).expectFarewell("line too long");
    assertEquals("ann has left: line too long", log.take());
    logIn("bob").socket.close();
    assertEquals("bob has left: connection lost", log.take());
  }

  @Test
  void aShutdownWaitsForEachFarewell() throws Exception {
    start(this::askTheTest, 600);
    Client idle = logIn("ann");
    Client busy = logIn("bob").say("never answered");
    requests.take();
    server.close();
    assertEquals(
        Set.of("ann has left: shutting down", "bob has left: shutting down"), Set.copyOf(log));
    idle.expectFarewell("shutting down");
    busy.expectFarewell("shutting down");
  }

  @Test
  void aPortThatIsTakenIsRefused() {
    start(NettyServer::shout, 600);
    NettyServer second = new NettyServer(NettyServer::shout, 600, UnaryOperator.identity());
    assertThrows(BindException.class, () -> second.listen(address.getPort()));
  }

  @Test
  void anIdleServerRunsNoTask() throws Exception {
    Load.Result result = new Load().run(50, Duration.ofSeconds(1));
    assertEquals(50, result.resumeNanos().size());
    assertTrue(result.busyTasks() > 0);
    assertEquals(0, result.idleTasks());
  }
}
