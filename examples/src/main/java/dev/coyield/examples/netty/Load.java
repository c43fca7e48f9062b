package dev.coyield.examples.netty;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;

/** Holds many connections to a {@link NettyServer} of its own, and measures what they cost. */
public final class Load {
  private static final int MAX_CONNECTIONS = 10_000;

  /** After so long the clients are killed, which ends the run. It is also each client's timeout. */
  private static final int MAX_SECONDS = 300;

  /** An answer takes this long, so that the event loop has gone to sleep when it comes. */
  private static final int ANSWER_MICROS = 200;

  /**
   * What a run has measured.
   *
   * @param bytesEach the heap for one connection: Netty's channel, its pipeline and its job
   * @param resumeNanos for each request, the time from its future's completion until the routine
   *     went on, in ascending order
   * @param busyTasks the tasks that the schedulers ran on the event loops for those requests
   * @param idleTasks the same, while every client was silent
   */
  record Result(long bytesEach, List<Long> resumeNanos, long busyTasks, long idleTasks) {
    double microsAt(double share) {
      return resumeNanos.get((int) (share * (resumeNanos.size() - 1))) / 1e3;
    }
  }

  private final ScheduledExecutorService backend = Executors.newSingleThreadScheduledExecutor();
  private final Queue<Long> resumeNanos = new ConcurrentLinkedQueue<>();
  private final AtomicLong tasks = new AtomicLong();

  /** Measures 10,000 connections, or the given smaller number. */
  public static void main(String[] args) throws IOException, InterruptedException {
    String text = args.length == 0 ? String.valueOf(MAX_CONNECTIONS) : args[0];
    int count = text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0;
    if (args.length > 1 || count < 1 || count > MAX_CONNECTIONS) {
      System.err.println("Pass a number of connections from 1 to 10000, or nothing for 10000.");
      System.exit(2);
    }
    ((Logger) LoggerFactory.getLogger(Session.class)).setLevel(Level.WARN);
    Result result = new Load().run(count, Duration.ofSeconds(10));
    System.out.printf(
        Locale.ROOT,
        """
        %,d connections, each a routine with a timeout
        heap for each, Netty's included:  %,d bytes
        from completion to resumption:    median %.0f us, 90%% %.0f us, 99%% %.0f us
        tasks for each request:           %.1f
        tasks in 10 idle seconds:         %d
        """,
        count,
        result.bytesEach(),
        result.microsAt(0.5),
        result.microsAt(0.9),
        result.microsAt(0.99),
        (double) result.busyTasks() / count,
        result.idleTasks());
  }

  Result run(int count, Duration idle) throws IOException, InterruptedException {
    try (NettyServer server = new NettyServer(this::echo, MAX_SECONDS, this::counting)) {
      int port = server.listen(0).getPort();
      long empty = usedHeap();
      Process clients = startClients(port, count);
      try {
        var unused = backend.schedule(clients::destroyForcibly, MAX_SECONDS, TimeUnit.SECONDS);
        awaitStep(clients);
        askAll(clients); // This round warms the JVM up.
        resumeNanos.clear();
        long bytesEach = (usedHeap() - empty) / count;

        tasks.set(0);
        askAll(clients);
        Thread.sleep(500); // A client has its answer before its session is waiting again.
        long busyTasks = tasks.getAndSet(0);
        Thread.sleep(idle.toMillis());
        return new Result(
            bytesEach, resumeNanos.stream().sorted().toList(), busyTasks, tasks.get());
      } finally {
        clients.destroyForcibly().waitFor();
      }
    } finally {
      backend.shutdownNow();
    }
  }

  @Coroutine
  private Routine<String> echo(String line) {
    CompletableFuture<Long> answer = new CompletableFuture<>();
    var unused =
        backend.schedule(
            () -> answer.complete(System.nanoTime()), ANSWER_MICROS, TimeUnit.MICROSECONDS);
    long completedAt = Co.await(answer);
    resumeNanos.add(System.nanoTime() - completedAt);
    return Co.result(line);
  }

  /** Returns an executor that passes everything on, and counts each task as it runs. */
  private ScheduledExecutorService counting(ScheduledExecutorService loop) {
    return (ScheduledExecutorService)
        Proxy.newProxyInstance(
            Load.class.getClassLoader(),
            new Class<?>[] {ScheduledExecutorService.class},
            (proxy, method, args) -> {
              if (args != null && args[0] instanceof Runnable task) {
                args[0] =
                    (Runnable)
                        () -> {
                          tasks.incrementAndGet();
                          task.run();
                        };
              }
              try {
                return method.invoke(loop, args);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  private static Process startClients(int port, int count) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            LoadClients.class.getName(),
            String.valueOf(port),
            String.valueOf(count))
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  private static void askAll(Process clients) throws IOException {
    clients.getOutputStream().write('.');
    clients.getOutputStream().flush();
    awaitStep(clients);
  }

  private static void awaitStep(Process clients) throws IOException {
    if (clients.getInputStream().read() < 0) {
      throw new IOException(
          "The clients failed, or ran out of time. Each process needs a file descriptor for each"
              + " connection: see ulimit -n.");
    }
  }

  private static long usedHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
