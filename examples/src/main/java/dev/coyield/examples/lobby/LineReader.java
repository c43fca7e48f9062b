package dev.coyield.examples.lobby;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousByteChannel;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Reads lines of a limited length from a channel. */
final class LineReader {
  private final AsynchronousByteChannel channel;
  private final int lineBytes;
  private final ByteBuffer received = ByteBuffer.allocate(1024).flip();
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  /** Stopping a routine does not cancel its read, so the next routine has to take it over. */
  private @Nullable CompletionStage<Integer> pendingRead;

  LineReader(AsynchronousByteChannel channel, int lineBytes) {
    this.channel = channel;
    this.lineBytes = lineBytes;
  }

  /** Fails with {@link EOFException} at the end, or {@link ProtocolException} for a long line. */
  @Coroutine
  Routine<String> readLine() throws IOException {
    while (true) {
      while (pendingRead != null || !received.hasRemaining()) {
        if (!Co.await(receive())) {
          throw new EOFException();
        }
      }
      byte next = received.get();
      if (next == '\n') {
        String text = line.toString(UTF_8).strip();
        line.reset();
        return Co.result(text);
      }
      line.write(next);
      if (line.size() >= lineBytes) {
        throw new ProtocolException("line too long");
      }
    }
  }

  /** Discards all input until the other side hangs up. */
  @Coroutine
  Routine<Void> skipToEnd() {
    while (Co.await(receive())) {}
    return Co.done();
  }

  /** Replaces the buffer's contents with the next bytes; false at the end of the input. */
  @Coroutine
  private Routine<Boolean> receive() {
    if (pendingRead == null) {
      Completion<Integer> read = new Completion<>();
      channel.read(received.clear(), null, read);
      // A lost connection is no fault of ours, so it should not reach onError if we stop waiting.
      pendingRead = read.exceptionally(lost -> -1);
    }
    int count = Co.await(pendingRead);
    pendingRead = null;
    received.flip();
    return Co.result(count >= 0);
  }
}
