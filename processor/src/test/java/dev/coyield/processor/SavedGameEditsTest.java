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
import dev.coyield.test.ShippedScripts;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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
 * it as it is after them. The comments above it give the log and the result. If they first give a
 * refusal, it is restored again in a third version, which applies the refusal's remedy.
 *
 * <p>The first column says which versions have a line. {@code CLAIM} stands for the label that the
 * method's refusal names.
 */
final class SavedGameEditsTest {
  private static final String BEFORE = " -=";
  private static final String AFTER = " +!";
  private static final String REMEDIED = " +*=";

  private static final Path EDITS = Build.resource("saving/Edits.diff");
  private static final Pattern CASE =
      Pattern.compile(
          "(?s)(?:// refused: ([^\\n]*)\\s*// remedy: ([^\\n]*)\\s*)?// resumes: ([^\\n]*)"
              + ".*?public static \\S+ (\\w+)");
  private static final Pattern METHOD = Pattern.compile("public static \\S+ (\\w+)\\(");
  private static final Pattern CLAIM = Pattern.compile("was_\\w+");

  private static URLClassLoader before;
  private static URLClassLoader after;
  private static URLClassLoader remedied;
  private static List<String> foreseen;
  private static List<String> foreseenAfterTheRemedies;

  @BeforeAll
  static void compile(@TempDir Path work) throws Exception {
    before = compile(linesOf(EDITS, BEFORE), work.resolve("before"));
    after = compile(linesOf(EDITS, AFTER), work.resolve("after"));
    remedied = compile(withClaims(), work.resolve("remedied"));
    String shipped = ShippedScripts.describe(before.loadClass("game.Edits"));
    foreseen = in(after, () -> ShippedScripts.misfits(shipped));
    foreseenAfterTheRemedies = in(remedied, () -> ShippedScripts.misfits(shipped));
  }

  @AfterAll
  static void close() throws IOException {
    before.close();
    after.close();
    remedied.close();
  }

  static List<String> linesOf(Path diff, String marks) throws IOException {
    return Files.readAllLines(diff).stream()
        .filter(line -> line.isEmpty() || marks.contains(line.substring(0, 1)))
        .map(line -> line.isEmpty() ? line : line.substring(1))
        .toList();
  }

  private static List<String> withClaims() throws Exception {
    List<String> lines = new ArrayList<>();
    String method = "";
    for (String line : linesOf(EDITS, REMEDIED)) {
      method = METHOD.matcher(line).results().map(each -> each.group(1)).findAny().orElse(method);
      if (line.contains("CLAIM")) {
        String label = CLAIM.matcher(refusalOf(method)).results().findFirst().orElseThrow().group();
        lines.add(line.replace("CLAIM", label));
      } else {
        lines.add(line);
      }
    }
    return lines;
  }

  static URLClassLoader compile(List<String> lines, Path folder) throws IOException {
    Path source = Files.write(Files.createDirectories(folder).resolve("Edits.java"), lines);
    Build build = Build.withProcessor(folder, List.of(source), "-Xlint:all");
    assertThat(build.problems()).isEmpty();
    return build.load(Co.class.getClassLoader());
  }

  static Stream<Arguments> cases() throws IOException {
    return CASE.matcher(Files.readString(EDITS).replace("\r", ""))
        .results()
        .map(each -> Arguments.of(each.group(4), each.group(1), each.group(2), each.group(3)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void resumesAtTheSamePointAtOnceOrAfterTheRemedy(
      String method, String reason, String remedy, String expected) throws Exception {
    String place = "game.Edits." + method + "(Edits.java:";
    List<String> warnings = foreseen.stream().filter(each -> each.contains(place)).toList();
    if (reason == null) {
      assertThat(outcomeOf(method, after)).isEqualTo(expected);
      assertThat(warnings).hasSize(method.equals("losesItsTwin") ? 1 : 0);
      return;
    }
    String refusal = refusalOf(method);
    assertThat(refusal).contains(place);
    assertThat(refusal).contains(reason);
    assertThat(refusal).contains(remedy);
    assertThat(warnings).hasSize(1);
    assertThat(refusal).contains(warnings.get(0));
    assertThat(outcomeOf(method, remedied)).isEqualTo(expected);
    assertThat(foreseenAfterTheRemedies.toString()).doesNotContain(place);
  }

  private static String refusalOf(String method) throws Exception {
    Snapshot snapshot = savedBeforeTheEdits(method, after);
    Scheduler scheduler = new Scheduler();
    SnapshotException refusal =
        assertThrows(
            SnapshotException.class, () -> in(after, () -> scheduler.restore(snapshot)), method);
    assertThat(scheduler.jobs()).isEmpty();
    return refusal.getMessage();
  }

  private static String outcomeOf(String method, ClassLoader version) throws Exception {
    return outcomeOf(savedBeforeTheEdits(method, version), version);
  }

  /** The log and the result of the snapshot's job. */
  static String outcomeOf(Snapshot snapshot, ClassLoader version) throws Exception {
    Scheduler scheduler = new Scheduler();
    List<?> log = (List<?>) version.loadClass("game.Edits").getField("LOG").get(null);
    log.clear();
    Job<?> job = in(version, () -> scheduler.restore(snapshot)).jobs().get(0);
    for (int frame = 0; frame < 10; frame++) {
      scheduler.update(0.1);
    }
    List<Object> seen = new ArrayList<>(log);
    if (job.result() != null) {
      seen.add(job.result());
    }
    return seen.stream().map(String::valueOf).collect(joining(" "));
  }

  private static Snapshot savedBeforeTheEdits(String method, ClassLoader version) throws Exception {
    Scope scope = new Scheduler().newScope();
    scope.start((Routine<?>) before.loadClass("game.Edits").getMethod(method).invoke(null));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(scope.snapshot());
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            return Class.forName(type.getName(), false, version);
          }
        }) {
      return (Snapshot) in.readObject();
    }
  }

  /** Makes one version today's code. */
  static <T> T in(ClassLoader version, Callable<T> action) throws Exception {
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(version);
    try {
      return action.call();
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
