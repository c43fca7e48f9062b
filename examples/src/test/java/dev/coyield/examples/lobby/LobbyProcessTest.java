package dev.coyield.examples.lobby;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Runs the server as its users do: in a process of its own, in real time. */
@Timeout(120)
class LobbyProcessTest {
  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "destroy() runs no shutdown hook there")
  void saysGoodbyeWhenTheProcessIsToldToEnd() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-cp", classPath, LobbyServer.class.getName(), "0").start();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      Matcher port = Pattern.compile(":(\\d+)\\. Press").matcher(output.readLine());
      assertTrue(port.find());
      InetSocketAddress address =
          new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port.group(1)));

      try (Client client = new Client(address).logIn("red")) {
        process.toHandle().destroy();
        String line = client.read();
        while (line.startsWith("TICK")) {
          line = client.read();
        }
        assertEquals("BYE shutting down", line);
      }
      assertEquals("All connections are closed.", output.readLine());
    } finally {
      process.destroyForcibly().waitFor();
    }
  }
}
