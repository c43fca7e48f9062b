package dev.coyield.builds;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a program ended, and what it printed. */
record Run(int exit, String output) {
  private static final int MINUTES_UNTIL_HUNG = 10;

  /** Runs a command with the JDK of this test as its {@code JAVA_HOME}. */
  static Run of(Path folder, List<String> command) throws IOException, InterruptedException {
    Path log = Files.createTempFile("coyield-run", ".log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      boolean ended = process.waitFor(MINUTES_UNTIL_HUNG, TimeUnit.MINUTES);
      String output = new String(Files.readAllBytes(log), UTF_8);
      assertWithMessage("%s hangs:\n%s", command, output).that(ended).isTrue();
      return new Run(process.exitValue(), output);
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  /** Runs a program of the JDK, such as {@code java}. */
  static Run jdk(Path folder, String program, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", program).toString());
    return of(folder, command);
  }

  String assertSuccess() {
    assertWithMessage(output).that(exit).isEqualTo(0);
    return output;
  }

  String assertFailure() {
    assertWithMessage(output).that(exit).isNotEqualTo(0);
    return output;
  }
}
