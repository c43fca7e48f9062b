package dev.coyield.examples.netty;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import java.util.concurrent.CompletableFuture;

/**
 * Lets a routine read and write the lines of a socket. Netty calls it on the socket's event loop,
 * where that loop's scheduler may be used directly.
 */
final class Connection extends SimpleChannelInboundHandler<String> implements AutoCloseable {
  private final SocketChannel socket;

  /** The socket is read only when this is empty, so it holds at most the lines of one read. */
  private final Channel<String> lines = new Channel<>();

  Connection(SocketChannel socket) {
    this.socket = socket;
  }

  /** Throws {@link dev.coyield.ChannelClosedException} when the client has hung up. */
  @Coroutine
  Routine<String> readLine() {
    if (lines.size() == 0) {
      socket.read();
    }
    return Co.result(Co.await(lines.receive()));
  }

  /** Completes when the line has been sent, so a client that does not read is not served. */
  CompletableFuture<Void> writeLine(String line) {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    socket
        .writeAndFlush(line + "\n")
        .addListener(
            write -> {
              if (write.isSuccess()) {
                sent.complete(null);
              } else {
                sent.completeExceptionally(write.cause());
              }
            });
    return sent;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failure to close.
  public void close() {
    socket.close();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, String line) {
    lines.offer(line);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    lines.close();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    lines.close(cause);
  }
}
