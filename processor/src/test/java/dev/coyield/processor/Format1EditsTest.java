package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.coyield.processor.SavedGameEditsTest.in;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Scheduler;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Reader;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Saves of format 1 load by the rules under which they were written. The comment on each coroutine
 * of {@code saving/Format1Edits.diff} gives the log and the result, or part of the refusal.
 */
final class Format1EditsTest {
  private static final Path EDITS = Build.resource("saving/Format1Edits.diff");
  private static final Pattern CASE =
      Pattern.compile("(?s)// (resumes|refused): ([^\\r\\n]*).*?public static \\S+ (\\w+)");
  private static final Properties SAVES = new Properties();

  private static URLClassLoader today;

  @BeforeAll
  static void compile(@TempDir Path work) throws IOException {
    today = SavedGameEditsTest.compile(SavedGameEditsTest.linesOf(EDITS, " +"), work);
    try (Reader saves = Files.newBufferedReader(Build.resource("saving/Format1Edits.properties"))) {
      SAVES.load(saves);
    }
  }

  @AfterAll
  static void close() throws IOException {
    today.close();
  }

  static Stream<Arguments> cases() throws IOException {
    return CASE.matcher(Files.readString(EDITS))
        .results()
        .map(each -> Arguments.of(each.group(3), each.group(1), each.group(2)));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("cases")
  void resumesOrIsRefusedAsInTheRelease(String method, String outcome, String expected)
      throws Exception {
    byte[] bytes = Base64.getDecoder().decode(SAVES.getProperty(method));
    Snapshot snapshot =
        (Snapshot) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    if (outcome.equals("resumes")) {
      assertThat(SavedGameEditsTest.outcomeOf(snapshot, today)).isEqualTo(expected);
      return;
    }
    SnapshotException refusal =
        assertThrows(
            SnapshotException.class, () -> in(today, () -> new Scheduler().restore(snapshot)));
    assertThat(refusal).hasMessageThat().contains(expected);
    assertThat(refusal).hasMessageThat().contains("game.Edits." + method + "(Edits.java:");
  }
}
