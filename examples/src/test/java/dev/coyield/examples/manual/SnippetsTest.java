package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each paragraph of Java in these pages stands, but for comments and layout, in source that this
 * module compiles and tests.
 */
class SnippetsTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");

  @ParameterizedTest
  @CsvSource({
    "README.md, src/test",
    "docs/guide.md, src/test",
    "docs/stopping.md, src/test",
    "docs/generators.md, src/test",
    "docs/timelines.md, src/test",
    "docs/saving.md, ../tests/behaviour/src/test",
    "docs/recipes.md, src/test",
    "docs/libgdx.md, src/test",
    "docs/unity.md, src/test",
    "docs/simulation.md, src/test",
    "docs/simpy.md, src/test",
    "docs/servers.md, src/test",
    "docs/testing.md, src/test",
    "docs/scheduling.md, src/test",
  })
  void everySnippetIsCompiled(String page, Path sources) throws IOException {
    String compiled = squeezed(javaIn(sources));
    List<String> paragraphs =
        JAVA_BLOCK
            .matcher(Files.readString(Path.of("..", page)))
            .results()
            .map(block -> block.group(1))
            // The processor's own tests compare the sample of generated source with its output.
            .filter(block -> !block.contains("extends RoutineMachine"))
            // The build tests compile and run the libGDX application.
            .filter(block -> !block.contains("extends ApplicationAdapter"))
            .flatMap(block -> Stream.of(block.split("\\R\\R")))
            .toList();
    assertFalse(paragraphs.isEmpty());
    for (String paragraph : paragraphs) {
      assertTrue(compiled.contains(squeezed(paragraph)), () -> sources + " lacks:\n" + paragraph);
    }
  }

  private static String javaIn(Path folder) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }

  private static String squeezed(String source) {
    return source.replaceAll("//.*|\\s", "");
  }
}
