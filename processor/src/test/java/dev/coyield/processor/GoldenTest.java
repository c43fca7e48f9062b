package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares generated sources with those kept in {@code golden/}, byte for byte and on every JDK.
 * After a deliberate change, run with {@code -Dgolden.update} and read the difference.
 */
final class GoldenTest {
  private static final Path GOLDEN = Path.of("src/test/resources/golden");
  private static final String SUFFIX = "_Coroutines.java";

  @TempDir Path output;

  static List<String> owners() throws IOException {
    return Build.sourcesIn(GOLDEN).stream()
        .map(file -> file.getFileName().toString())
        .filter(name -> !name.endsWith(SUFFIX))
        .map(name -> name.replace(".java", ""))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("owners")
  void generatesWhatWasReviewed(String owner) throws IOException {
    Build build =
        Build.withProcessor(output, List.of(GOLDEN.resolve(owner + ".java")), "-Xlint:all");
    assertThat(build.problems()).isEmpty();
    String generated = Files.readString(output.resolve("golden").resolve(owner + SUFFIX));
    if (System.getProperty("golden.update") != null) {
      Files.writeString(GOLDEN.resolve(owner + SUFFIX), generated);
    }
    assertThat(generated).isEqualTo(Files.readString(GOLDEN.resolve(owner + SUFFIX)));
  }

  @Test
  void theReadmeShowsARealMachineBesideItsSource() throws IOException {
    String readme = Files.readString(Path.of("../README.md"));
    assertThat(readme).contains(excerpt("Turret.java", "  @Coroutine", "\n  }\n"));
    assertThat(readme)
        .contains(
            excerpt("Turret" + SUFFIX, "  private static final class FireMachine", "\n  }\n"));
  }

  private static String excerpt(String file, String first, String last) throws IOException {
    String text = Files.readString(GOLDEN.resolve(file));
    int start = text.indexOf(first);
    return text.substring(start, text.indexOf(last, start) + last.length() - 1).stripIndent();
  }
}
