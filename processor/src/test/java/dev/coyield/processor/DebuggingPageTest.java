package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coyield.Co;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The program on the page about debugging prints what the page says. */
final class DebuggingPageTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```\\w*\\n(.*?)```");

  @TempDir Path work;

  @Test
  void thePageShowsRealOutput() throws Exception {
    List<String> blocks =
        BLOCK
            .matcher(Files.readString(Path.of("../docs/debugging.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    Path source = Files.writeString(work.resolve("Guard.java"), startingWith("import", blocks));
    assertThat(Build.withProcessor(work, List.of(source)).problems()).isEmpty();

    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = work + File.pathSeparator + Build.locationOf(Co.class);
    Process guard =
        new ProcessBuilder(java, "-Duser.language=en", "-cp", classPath, "Guard")
            .redirectErrorStream(true)
            .start();
    String output = new String(guard.getInputStream().readAllBytes(), UTF_8);

    assertThat(comparable(output)).contains(comparable(startingWith("Live jobs", blocks)));
    assertThat(comparable(output)).contains(comparable(startingWith("SEVERE", blocks)));
  }

  private static String startingWith(String start, List<String> blocks) {
    return blocks.stream().filter(block -> block.startsWith(start)).findFirst().orElseThrow();
  }

  /** Leaves out layout, and the line in the scheduler, which any edit there may move. */
  private static String comparable(String text) {
    return text.replaceAll("\\s|(?<=Scheduler\\.java):\\d+", "");
  }
}
