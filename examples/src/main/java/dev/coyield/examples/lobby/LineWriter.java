package dev.coyield.examples.lobby;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;

/** Writes the lines of a channel to a socket. */
final class LineWriter {
  private static final int BATCH_CHARS = 16 * 1024;

  private final AsynchronousSocketChannel socket;

  LineWriter(AsynchronousSocketChannel socket) {
    this.socket = socket;
  }

  /** Writes lines until the channel is closed and empty. Those that have queued up go together. */
  @Coroutine
  Routine<Void> drain(Channel<String> lines) throws IOException {
    for (String first : Co.each(lines)) {
      StringBuilder batch = new StringBuilder(first).append('\n');
      while (lines.size() > 0 && batch.length() < BATCH_CHARS) {
        batch.append(lines.poll()).append('\n');
      }
      Co.yield(write(batch.toString()));
    }
    return Co.done();
  }

  /** Writes the last line, and tells the client that no more will come. */
  @Coroutine
  Routine<Void> finish(String line) throws IOException {
    Co.yield(write(line + "\n"));
    socket.shutdownOutput();
    return Co.done();
  }

  @Coroutine
  private Routine<Void> write(String text) throws IOException {
    ByteBuffer bytes = UTF_8.encode(text);
    while (bytes.hasRemaining()) {
      Completion<Integer> written = new Completion<>();
      socket.write(bytes, null, written);
      // A future that fails just as its waiter is stopped would be reported to onError.
      if (Co.await(written.exceptionally(lost -> -1)) < 0) {
        throw new IOException("The connection is lost.");
      }
    }
    return Co.done();
  }
}
