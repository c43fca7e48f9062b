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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One connection, from greeting to farewell. */
final class Session {
  private static final Pattern LOGIN = Pattern.compile("LOGIN (\\w{1,20})");

  private final AsynchronousSocketChannel socket;
  private final Lobby lobby;
  private final Limits limits;
  private final LineReader reader;
  private final LineWriter writer;

  /** The lines that wait to be written. Its bound is all that a slow client can make us keep. */
  private final Channel<String> outbox;

  /** It keeps the first reason, even one that comes while nobody waits, and refuses the rest. */
  private final Channel<String> dismissal = new Channel<>(1);

  Session(AsynchronousSocketChannel socket, Lobby lobby, Limits limits) {
    this.socket = socket;
    this.lobby = lobby;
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
      dismiss("too slow");
    }
  }

  void dismiss(String reason) {
    dismissal.offer(reason);
  }

  /** However this ends, the writer's job ends with it and the socket closes. */
  @Coroutine
  Routine<Void> run() {
    try (socket) {
      socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
      Job<Void> sending = Co.scope().start(sendLines());
      String reason = Co.await(Routine.race(visit(), dismissal.receive()));
      outbox.close();
      // Closing with input unread would reset the connection, and could lose the last lines.
      Co.await(
          Routine.timeout(
              limits.farewellSeconds(), Routine.all(sayBye(sending, reason), reader.skipToEnd())));
    } catch (IOException | RoutineTimeoutException e) {
      // The client has gone, or has outstayed its farewell. There is nobody to tell.
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> sendLines() {
    try {
      Co.await(writer.drain(outbox));
    } catch (IOException e) {
      dismiss("connection lost");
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
      String name = Co.await(Routine.timeout(limits.loginSeconds(), logIn()));
      return chat(name);
    } catch (RoutineTimeoutException e) {
      return Co.result("login timeout");
    } catch (ProtocolException e) {
      return Co.result("line too long");
    } catch (EOFException e) {
      return Co.result("end of input");
    } finally {
      lobby.leave(this);
    }
  }

  @Coroutine
  private Routine<String> logIn() throws IOException {
    while (true) {
      Matcher login = LOGIN.matcher(Co.await(reader.readLine()));
      if (!login.matches()) {
        Co.yield(outbox.send("ERROR say LOGIN and a name of up to 20 letters or digits"));
      } else if (!lobby.join(this, login.group(1))) {
        Co.yield(outbox.send("ERROR that name is taken"));
      } else {
        Co.yield(outbox.send("HELLO " + login.group(1)));
        return Co.result(login.group(1));
      }
    }
  }

  @Coroutine
  private Routine<String> chat(String name) throws IOException {
    while (true) {
      String line = Co.await(reader.readLine());
      if (line.startsWith("SAY ")) {
        lobby.broadcast("SAID " + name + " " + line.substring("SAY ".length()));
      } else if (line.equals("WHO")) {
        Co.yield(outbox.send("PLAYERS " + lobby.size()));
      } else if (line.equals("QUIT")) {
        return Co.result("see you");
      } else {
        Co.yield(outbox.send("ERROR say SAY and some text, WHO or QUIT"));
      }
    }
  }
}
