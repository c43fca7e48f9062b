package dev.coyield.examples.lobby;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A chat lobby on the loopback interface. All of its logic runs on one thread. */
public final class LobbyServer {
  private static final System.Logger LOG = System.getLogger(LobbyServer.class.getName());
  private static final int BACKLOG = 1024;
  private static final double TICK_SECONDS = 5;

  private final AsynchronousServerSocketChannel listener;
  private final VisitStore store;
  private final Limits limits;
  private final Lobby lobby = new Lobby();
  private final CompletableFuture<Boolean> shutdownRequest = new CompletableFuture<>();

  /** Port 0 asks for any free port. */
  LobbyServer(int port, VisitStore store, Limits limits) throws IOException {
    this.store = store;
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
    ExecutorService database = Executors.newSingleThreadExecutor();
    LobbyServer server = new LobbyServer(port, new VisitStore(database), Limits.DEFAULT);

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
      database.shutdown();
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
    Scope connections = Co.scope().newScope("connections");
    // As a part of the race, it would own the sessions that it starts, and wait for them to end.
    Job<Void> accepting = Co.scope().start(accept(connections));
    try (listener) {
      Co.await(Routine.race(tick(), accepting, Routine.from(shutdownRequest)));
      accepting.stop();
    }
    connections.close();
    try {
      Co.await(Routine.timeout(limits.shutdownSeconds(), connections.join()));
    } catch (RoutineTimeoutException late) {
      LOG.log(System.Logger.Level.WARNING, "Ending these unfinished:\n" + connections.dump());
      connections.killAll();
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> accept(Scope connections) {
    while (true) {
      Completion<AsynchronousSocketChannel> accepted = new Completion<>();
      listener.accept(null, accepted);
      try {
        Co.mayThrow(IOException.class);
        // A socket that arrives just as this routine is stopped gets closed.
        AsynchronousSocketChannel socket = Co.await(Routine.closing(accepted));
        connections.start("session", new Session(socket, lobby, store, limits).run());
      } catch (IOException e) {
        // Most likely the process is out of file descriptors, until some client leaves.
        LOG.log(System.Logger.Level.WARNING, "Cannot accept a connection", e);
        Co.yield(Wait.seconds(1));
      }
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
