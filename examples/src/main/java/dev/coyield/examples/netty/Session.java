package dev.coyield.examples.netty;

import dev.coyield.ChannelClosedException;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import io.netty.handler.codec.TooLongFrameException;
import java.io.IOException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * One client's visit: it says its name, and then gets an answer to each line.
 *
 * @param service answers a request
 * @param patienceSeconds the time for one request: to send it, to answer it and to read the answer
 */
record Session(
    Connection connection, Function<String, Routine<String>> service, double patienceSeconds) {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final double FAREWELL_SECONDS = 1;

  /** The scheduler carries the MDC, so each log line has this player, whoever ran in between. */
  @Coroutine
  Routine<Void> run() {
    String farewell = "shutting down";
    try {
      Co.mayThrow(IOException.class);
      String name = Co.await(Routine.timeout(patienceSeconds, connection.readLine()));
      if (!name.matches("\\w{1,20}")) {
        farewell = "a name has up to 20 letters or digits";
        return Co.done();
      }
      MDC.put("player", name);
      LOG.info("has come");
      Co.yield(Routine.timeout(patienceSeconds, connection.writeLine("HELLO " + name)));
      while (true) {
        Co.yield(Routine.timeout(patienceSeconds, exchange()));
      }
    } catch (RoutineTimeoutException e) {
      farewell = "timeout";
    } catch (TooLongFrameException e) {
      farewell = "line too long";
    } catch (ChannelClosedException | IOException e) {
      farewell = "connection lost";
    } catch (RuntimeException e) {
      farewell = "server error";
      throw e;
    } finally {
      Co.yield(part(farewell)); // It also runs to its end when a shutdown stops this job.
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> exchange() {
    String answer = Co.await(service.apply(Co.await(connection.readLine())));
    Co.yield(connection.writeLine(answer));
    return Co.done();
  }

  @Coroutine
  private Routine<Void> part(String reason) {
    try (connection) {
      Co.mayThrow(IOException.class);
      Co.yield(Routine.timeout(FAREWELL_SECONDS, connection.writeLine("BYE " + reason)));
    } catch (IOException | RoutineTimeoutException e) {
      // The client has gone, or does not read. There is nobody to tell.
    }
    LOG.info("has left: {}", reason);
    return Co.done();
  }
}
