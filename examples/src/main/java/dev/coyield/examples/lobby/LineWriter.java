package dev.coyield.examples.lobby;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Signal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;

/** Queues lines for a client, so that a slow reader never holds up whoever sends to it. */
final class LineWriter {
  private final AsynchronousSocketChannel socket;
  private final int unsentChars;
  private final StringBuilder unsent = new StringBuilder();
  private final Signal<Boolean> changed = new Signal<>();
  private boolean finished;

  LineWriter(AsynchronousSocketChannel socket, int unsentChars) {
    this.socket = socket;
    this.unsentChars = unsentChars;
  }

  /** Queues a line; false if the queue is full. */
  boolean offer(String line) {
    if (unsent.length() + line.length() >= unsentChars) {
      return false;
    }
    unsent.append(line).append('\n');
    changed.fire(true);
    return true;
  }

  /** Queues the last line, however full the queue is. */
  void finish(String line) {
    unsent.append(line).append('\n');
    finished = true;
    changed.fire(true);
  }

  /** Sends what is queued, in as few writes as it can, until the last line has gone. */
  @Coroutine
  Routine<Void> send() throws IOException {
    while (!finished || !unsent.isEmpty()) {
      if (unsent.isEmpty()) {
        Co.yield(changed);
      }
      ByteBuffer bytes = UTF_8.encode(unsent.toString());
      unsent.setLength(0);
      while (bytes.hasRemaining()) {
        Completion<Integer> written = new Completion<>();
        socket.write(bytes, null, written);
        Co.yield(written);
      }
    }
    socket.shutdownOutput();
    return Co.done();
  }
}
