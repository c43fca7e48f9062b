package dev.coyield.examples.netty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.codec.string.StringDecoder;
import io.netty.handler.codec.string.StringEncoder;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** A line server on the loopback interface. Each of Netty's event loops runs one scheduler. */
public final class NettyServer implements AutoCloseable {
  static final int LINE_BYTES = 512;

  private static final Logger LOG = LoggerFactory.getLogger(NettyServer.class);
  private static final int EVENT_LOOPS = 2;

  /** What one event loop runs. Its sessions have a scope of their own, so that it can be closed. */
  private record Shard(Scheduler scheduler, Scope sessions) {}

  private final EventLoopGroup loops = new NioEventLoopGroup(EVENT_LOOPS);
  private final Map<EventExecutor, Shard> shards = new HashMap<>();
  private final Function<String, Routine<String>> service;
  private final double patienceSeconds;

  /**
   * Makes a server that does not listen yet.
   *
   * @param observed gives the executor through which a scheduler reaches its event loop, so that
   *     {@link Load} can count the tasks
   */
  NettyServer(
      Function<String, Routine<String>> service,
      double patienceSeconds,
      UnaryOperator<ScheduledExecutorService> observed) {
    this.service = service;
    this.patienceSeconds = patienceSeconds;
    for (EventExecutor loop : loops) {
      Scheduler scheduler = new Scheduler();
      scheduler.carry(MDC::getCopyOfContextMap, MDC::setContextMap);
      scheduler.onError((job, failure) -> LOG.error("{} failed", job, failure));
      shards.put(loop, new Shard(scheduler, scheduler.newScope("sessions")));
      scheduler.runOn(observed.apply(loop)); // The loop's shutdown ends that.
    }
  }

  /** Answers each line in capitals, on the given port or on 7778, until it is told to end. */
  public static void main(String[] args) {
    if (args.length > 1 || (args.length == 1 && !isPort(args[0]))) {
      System.err.println("Pass a port from 0 to 65535, or nothing for 7778.");
      System.exit(2);
    }
    NettyServer server = new NettyServer(NettyServer::shout, 60, UnaryOperator.identity());
    InetSocketAddress address = server.listen(args.length == 0 ? 7778 : Integer.parseInt(args[0]));
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    LOG.info("Listening on {}. Say your name, and then anything. Ctrl-C shuts down.", address);
  }

  /** Stands for a database, whose answers come on another thread. */
  static Routine<String> shout(String line) {
    return Routine.from(CompletableFuture.supplyAsync(() -> line.toUpperCase(Locale.ROOT)));
  }

  /** Port 0 asks for any free port. If it cannot listen, it closes the server and throws. */
  InetSocketAddress listen(int port) {
    ServerBootstrap bootstrap =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.AUTO_READ, false)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel socket) {
                    welcome(socket);
                  }
                });
    try {
      return (InetSocketAddress)
          bootstrap
              .bind(InetAddress.getLoopbackAddress(), port)
              .syncUninterruptibly()
              .channel()
              .localAddress();
    } catch (Exception refusal) { // Netty throws a checked BindException without declaring it.
      close();
      throw refusal;
    }
  }

  /** It runs on the socket's event loop, and so may start a job in that loop's scheduler. */
  private void welcome(SocketChannel socket) {
    Connection connection = new Connection(socket);
    socket
        .pipeline()
        .addLast(new LineBasedFrameDecoder(LINE_BYTES, true, true))
        .addLast(new StringDecoder(UTF_8), new StringEncoder(UTF_8), connection);
    Scope sessions = Objects.requireNonNull(shards.get(socket.eventLoop())).sessions();
    if (sessions.isClosed()) {
      connection.close();
    } else {
      sessions.start("session", new Session(connection, service, patienceSeconds).run());
    }
  }

  /** Says goodbye to every client, and then ends the event loops. Call it from another thread. */
  @Override
  public void close() {
    if (loops.isShuttingDown()) {
      return;
    }
    shards.values().stream()
        .map(shard -> shard.scheduler().post(dismiss(shard.sessions())).toFuture())
        .toList()
        .forEach(CompletableFuture::join);
    loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
  }

  /** It needs no deadline of its own, since each session's farewell has one. */
  @Coroutine
  private static Routine<Void> dismiss(Scope sessions) {
    sessions.close();
    Co.yield(sessions.join());
    return Co.done();
  }

  private static boolean isPort(String text) {
    return text.matches("[0-9]{1,5}") && Integer.parseInt(text) <= 65535;
  }
}
