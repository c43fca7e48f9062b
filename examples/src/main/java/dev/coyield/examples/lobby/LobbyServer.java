package dev.coyield.examples.lobby;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A chat lobby on the loopback interface. All of its logic runs on one thread. */
public final class LobbyServer {
  private static final System.Logger LOG = System.getLogger(LobbyServer.class.getName());
  private static final int BACKLOG = 1024;
  private static final double TICK_SECONDS = 5;

  private final AsynchronousServerSocketChannel listener;
  private final Limits limits;
  private final Lobby lobby = new Lobby();
  private final Set<Session> sessions = new LinkedHashSet<>();
  private final CompletableFuture<Boolean> shutdownRequest = new CompletableFuture<>();

  /** Port 0 asks for any free port. */
  LobbyServer(int port, Limits limits) throws IOException {
    this.limits = limits;
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    listener = AsynchronousServerSocketChannel.open().bind(address, BACKLOG);
  }

  /** Serves on the given port, or on 7777, until the process is told to end. */
  public static void main(String[] args) throws IOException {
    if (args.length > 1 || (args.length == 1 && !isPort(args[0]))) {
      System.err.println("Pass a port from 0 to 65535, or nothing for 7777.");
      System.exit(2);
    }
    int port = args.length == 0 ? 7777 : Integer.parseInt(args[0]);
    LobbyServer server = new LobbyServer(port, Limits.DEFAULT);

    // The JVM ends when its hooks do, so this one waits for the last farewell.
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.shutDown();
                  ended.join();
                }));
    System.out.println("Listening on " + server.address() + ". Press Ctrl-C to shut down.");
    try {
      new Scheduler().runBlocking(server.serve());
      System.out.println("All connections are closed.");
    } finally {
      ended.complete(true);
    }
  }

  InetSocketAddress address() throws IOException {
    return (InetSocketAddress) listener.getLocalAddress();
  }

  /** Makes {@link #serve} say goodbye to every client and return. Any thread may call it. */
  void shutDown() {
    shutdownRequest.complete(true);
  }

  @Coroutine
  Routine<Void> serve() throws IOException {
    Scope connections = Co.scope().newScope();
    Job<Void> accepting = Co.scope().start(accept(connections));
    try (listener) {
      Co.await(Routine.race(tick(), accepting, Routine.from(shutdownRequest)));
    }
    // Left to end by itself: stopping it could drop a socket that has just been accepted.
    Co.await(accepting);

    sessions.forEach(session -> session.dismiss("shutting down"));
    for (Job<?> job : connections.jobs()) {
      Co.await(job.join());
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> accept(Scope connections) {
    while (listener.isOpen()) {
      Completion<AsynchronousSocketChannel> accepted = new Completion<>();
      listener.accept(null, accepted);
      try {
        Co.mayThrow(IOException.class);
        connections.start(attend(new Session(Co.await(accepted), lobby, limits)));
      } catch (IOException e) {
        if (listener.isOpen()) {
          // Most likely the process is out of file descriptors, until some client leaves.
          LOG.log(System.Logger.Level.WARNING, "Cannot accept a connection", e);
          Co.yield(Wait.seconds(1));
        }
      }
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> attend(Session session) {
    sessions.add(session);
    try {
      return session.run();
    } finally {
      sessions.remove(session);
    }
  }

  @Coroutine
  private Routine<Void> tick() {
    for (long tick = 1; ; tick++) {
      Co.yield(Wait.every(TICK_SECONDS));
      lobby.broadcast("TICK " + tick);
    }
  }

  private static boolean isPort(String text) {
    return text.matches("[0-9]{1,5}") && Integer.parseInt(text) <= 65535;
  }
}
