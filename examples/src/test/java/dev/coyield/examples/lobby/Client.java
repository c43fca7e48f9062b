package dev.coyield.examples.lobby;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;

/** A blocking client on a real socket. */
final class Client implements AutoCloseable {
  private final Socket socket = new Socket();
  private final BufferedReader in;

  Client(InetSocketAddress server) throws IOException {
    socket.setSoTimeout(60_000);
    socket.setTcpNoDelay(true);
    socket.connect(server);
    in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    expect("WELCOME");
  }

  Client logIn(String name) throws IOException {
    assertEquals("HELLO " + name, ask("LOGIN " + name));
    return this;
  }

  void write(String text) throws IOException {
    write(text.getBytes(UTF_8));
  }

  void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  String read() throws IOException {
    return in.readLine();
  }

  String ask(String line) throws IOException {
    write(line + "\n");
    return read();
  }

  void expect(String line) throws IOException {
    assertEquals(line, read());
  }

  void expectFarewell(String reason) throws IOException {
    expect("BYE " + reason);
    assertNull(read());
  }

  void endOutput() throws IOException {
    socket.shutdownOutput();
  }

  /** Goes away with a reset, as a crashed client does. */
  void drop() throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
