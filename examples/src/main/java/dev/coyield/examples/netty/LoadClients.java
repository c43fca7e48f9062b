package dev.coyield.examples.netty;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The clients of {@link Load}. They have a process of their own, so that their memory and their
 * file descriptors do not count as the server's.
 */
final class LoadClients {
  private static final int TIMEOUT_MILLIS = 30_000;

  private LoadClients() {}

  /**
   * Takes a port on loopback and a count, and logs so many clients in. For each byte of its input,
   * every client then makes one request. It prints a dot after each step, and ends with its input.
   */
  public static void main(String[] args) throws IOException {
    List<Socket> sockets = new ArrayList<>();
    for (int i = 0; i < Integer.parseInt(args[1]); i++) {
      Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]));
      socket.setSoTimeout(TIMEOUT_MILLIS);
      sockets.add(socket);
      ask(socket, "player" + i, "HELLO player" + i);
    }
    while (true) {
      System.out.write('.');
      System.out.flush();
      if (System.in.read() < 0) {
        return;
      }
      for (Socket socket : sockets) {
        ask(socket, "ping", "ping");
      }
    }
  }

  private static void ask(Socket socket, String line, String answer) throws IOException {
    socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
    byte[] expected = (answer + "\n").getBytes(UTF_8);
    if (!Arrays.equals(expected, socket.getInputStream().readNBytes(expected.length))) {
      throw new IOException("The server did not answer " + line + " with " + answer + ".");
    }
  }
}
