package dev.coyield.examples.lobby;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.StandardSocketOptions;
import java.nio.channels.AsynchronousSocketChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One connection, from greeting to farewell. */
final class Session {
  private static final Pattern LOGIN = Pattern.compile("LOGIN (\\w{1,20})");

  private final AsynchronousSocketChannel socket;
  private final Lobby lobby;
  private final VisitStore store;
  private final Limits limits;
  private final LineReader reader;
  private final LineWriter writer;

  /** The lines that wait to be written. Its bound is all that a slow client can make us keep. */
  private final Channel<String> outbox;

  /** It keeps the first reason, even one that comes while nobody waits, and refuses the rest. */
  private final Channel<String> dismissal = new Channel<>(1);

  /** Null until the client has logged in. */
  private @Nullable String name;

  private int linesSaid;

  Session(AsynchronousSocketChannel socket, Lobby lobby, VisitStore store, Limits limits) {
    this.socket = socket;
    this.lobby = lobby;
    this.store = store;
    this.limits = limits;
    reader = new LineReader(socket, limits.lineBytes());
    writer = new LineWriter(socket);
    outbox = new Channel<>(limits.unsentLines());
  }

  /**
   * Passes on another's line. It never waits, since one slow client must not hold up the rest. This
   * client's own replies wait for room instead, which stops us from reading its next request.
   */
  void announce(String line) {
    if (!outbox.offer(line)) {
      dismissal.offer("too slow");
    }
  }

  /** A shutdown stops this job. Its {@code finally} still says goodbye and stores the visit. */
  @Coroutine
  Routine<Void> run() {
    Job<Void> sending = Co.scope().start(sendLines());
    String reason = "shutting down";
    try (socket) {
      try {
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
        reason = Co.await(Routine.race(visit(), dismissal.receive()));
      } finally {
        lobby.leave(this);
        // It is sent off first, so that a client who is slow to go cannot hold it up.
        CompletionStage<Void> stored =
            name == null
                ? CompletableFuture.completedStage(null)
                : store.add(new VisitStore.Visit(name, linesSaid));
        Co.yield(part(sending, reason));
        Co.await(stored);
      }
    } catch (IOException e) {
      // The client has gone. There is nobody to tell.
    }
    return Co.done();
  }

  /** Closing with input unread would reset the connection, and could lose the last lines. */
  @Coroutine
  private Routine<Void> part(Job<Void> sending, String reason) {
    outbox.close();
    try {
      Routine<?> both = Routine.all(sayBye(sending, reason), reader.skipToEnd());
      Co.yield(Routine.timeout(limits.farewellSeconds(), both));
    } catch (IOException | RoutineTimeoutException e) {
      // The client has gone, or has outstayed its farewell.
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> sendLines() {
    try {
      Co.await(writer.drain(outbox));
    } catch (IOException e) {
      dismissal.offer("connection lost");
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> sayBye(Job<Void> sending, String reason) throws IOException {
    Co.yield(sending);
    return writer.finish("BYE " + reason);
  }

  /** Returns the reason why the visit ended. */
  @Coroutine
  private Routine<String> visit() throws IOException {
    try {
      Co.yield(outbox.send("WELCOME"));
      Co.yield(Routine.timeout(limits.loginSeconds(), logIn()));
      return chat();
    } catch (RoutineTimeoutException e) {
      return Co.result("login timeout");
    } catch (ProtocolException e) {
      return Co.result("line too long");
    } catch (EOFException e) {
      return Co.result("end of input");
    }
  }

  @Coroutine
  private Routine<Void> logIn() throws IOException {
    while (true) {
      Matcher login = LOGIN.matcher(Co.await(reader.readLine()));
      if (!login.matches()) {
        Co.yield(outbox.send("ERROR say LOGIN and a name of up to 20 letters or digits"));
      } else if (!lobby.join(this, login.group(1))) {
        Co.yield(outbox.send("ERROR that name is taken"));
      } else {
        name = login.group(1);
        Co.yield(outbox.send("HELLO " + name));
        return Co.done();
      }
    }
  }

  @Coroutine
  private Routine<String> chat() throws IOException {
    while (true) {
      String line = Co.await(reader.readLine());
      if (line.startsWith("SAY ")) {
        linesSaid++;
        lobby.broadcast("SAID " + name + " " + line.substring("SAY ".length()));
      } else if (line.startsWith("SEEN ")) {
        Co.yield(outbox.send(Co.await(lastVisitOf(line.substring("SEEN ".length())))));
      } else if (line.equals("WHO")) {
        Co.yield(outbox.send("PLAYERS " + lobby.size()));
      } else if (line.equals("QUIT")) {
        return Co.result("see you");
      } else {
        Co.yield(outbox.send("ERROR say SAY and some text, SEEN and a name, WHO or QUIT"));
      }
    }
  }

  /** Leaving the loop stops the generator, so no page after the one with that player is read. */
  @Coroutine
  private Routine<String> lastVisitOf(String player) {
    for (VisitStore.Visit visit : Co.each(store.newestFirst())) {
      if (visit.name().equals(player)) {
        return Co.result("SEEN " + player + " " + visit.linesSaid());
      }
    }
    return Co.result("NEVER SEEN");
  }
}
