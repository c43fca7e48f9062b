package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Saves each public coroutine of {@code saving/Edits.diff} as it is before the edits, and restores
 * it as it is after them. The comment above it gives the log and result, or part of the refusal.
 */
final class SavedGameEditsTest {
  private static final Path EDITS = Build.resource("saving/Edits.diff");
  private static final Pattern CASE =
      Pattern.compile("(?s)// (resumes|refused): ([^\\n]*).*?public static \\S+ (\\w+)");

  private static URLClassLoader before;
  private static URLClassLoader after;

  @BeforeAll
  static void compile(@TempDir Path work) throws IOException {
    before = compileWithout("+", work.resolve("before"));
    after = compileWithout("-", work.resolve("after"));
  }

  @AfterAll
  static void close() throws IOException {
    before.close();
    after.close();
  }

  private static URLClassLoader compileWithout(String mark, Path folder) throws IOException {
    List<String> lines =
        Files.readAllLines(EDITS).stream()
            .filter(line -> !line.startsWith(mark))
            .map(line -> line.isEmpty() ? line : line.substring(1))
            .toList();
    Path source = Files.write(Files.createDirectories(folder).resolve("Edits.java"), lines);
    Build build = Build.withProcessor(folder, List.of(source), "-Xlint:all");
    assertThat(build.problems()).isEmpty();
    return build.load(Co.class.getClassLoader());
  }

  static Stream<Arguments> cases() throws IOException {
    return CASE.matcher(Files.readString(EDITS))
        .results()
        .map(each -> Arguments.of(each.group(3), each.group(1), each.group(2).strip()));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("cases")
  void resumesAtTheSamePointOrIsRefused(String method, String outcome, String expected)
      throws Exception {
    Snapshot snapshot = savedBeforeTheEdits(method);
    Scheduler scheduler = new Scheduler();
    if (outcome.equals("refused")) {
      SnapshotException refusal =
          assertThrows(SnapshotException.class, () -> restore(snapshot, scheduler));
      assertThat(refusal).hasMessageThat().contains(expected);
      assertThat(refusal).hasMessageThat().contains("game.Edits." + method + "(Edits.java:");
      assertThat(scheduler.jobs()).isEmpty();
      return;
    }
    List<?> log = (List<?>) after.loadClass("game.Edits").getField("LOG").get(null);
    log.clear();
    Job<?> job = restore(snapshot, scheduler).jobs().get(0);
    for (int frame = 0; frame < 10; frame++) {
      scheduler.update(0.1);
    }
    List<Object> seen = new ArrayList<>(log);
    if (job.result() != null) {
      seen.add(job.result());
    }
    assertThat(seen.stream().map(String::valueOf).collect(joining(" "))).isEqualTo(expected);
  }

  private static Snapshot savedBeforeTheEdits(String method) throws Exception {
    Scope scope = new Scheduler().newScope();
    scope.start((Routine<?>) before.loadClass("game.Edits").getMethod(method).invoke(null));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(scope.snapshot());
    }
    return (Snapshot)
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  private static Scope restore(Snapshot snapshot, Scheduler scheduler) {
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(after);
    try {
      return scheduler.restore(snapshot);
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
