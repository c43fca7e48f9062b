package dev.coyield;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user sees who has the runtime and nothing else. */
class UserBuildTest {
  private static final String SOURCE =
      """
      package user;

      import dev.coyield.*;
      import dev.coyield.test.TestScheduler;

      class Main {
        Object use(Generator<String> words, Signal<String> bell, Channel<String> queue) {
          try (words; TestScheduler scheduler = new TestScheduler()) {
            Job<?> job = scheduler.start(Routine.all(bell, queue.receive(), Wait.seconds(1)));
            scheduler.start(Routine.race(job.join(), Routine.byName(this, "use", 1, null)));
            return job.failure();
          }
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"--class-path", "--module-path"})
  void compilesWithoutWarningsWithoutJSpecify(String pathOption, @TempDir Path folder)
      throws Exception {
    Path runtime = Path.of(Co.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> args = new ArrayList<>();
    Collections.addAll(args, "-Xlint:all", "-Werror", "-proc:none", "-d", folder.toString());
    Collections.addAll(args, pathOption, runtime.toString());
    args.add(Files.writeString(folder.resolve("Main.java"), SOURCE).toString());
    if (pathOption.equals("--module-path")) {
      Path descriptor = folder.resolve("module-info.java");
      args.add(Files.writeString(descriptor, "module user { requires dev.coyield; }").toString());
    }
    var output = new StringWriter();
    var writer = new PrintWriter(output, true);
    int exit =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(writer, writer, args.toArray(String[]::new));
    assertEquals("", output.toString());
    assertEquals(0, exit);
  }

  @Test
  void aMarkerThatRunsSaysHowToSetUpTheProcessor() {
    var refusal = assertThrows(IllegalStateException.class, () -> Co.await(Wait.frames(1)));
    assertTrue(refusal.getMessage().contains("annotation processor path"), refusal.getMessage());
  }
}
