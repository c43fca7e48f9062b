package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coyield.Co;
import dev.coyield.Routine;
import dev.coyield.test.TestScheduler;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs each program of {@code programs/} twice, as coroutines and as plain Java with blocking
 * markers, and compares the traces. A program is a file, or a folder with a {@code Main}; those
 * under {@code javaN/} need that JDK.
 */
final class ProgramsTest {
  private static final Path PROGRAMS = Build.resource("programs");

  @TempDir Path work;

  static List<String> programs() throws IOException {
    try (Stream<Path> files = Files.walk(PROGRAMS, 2)) {
      return files
          .filter(file -> file.toString().endsWith(".java"))
          .filter(
              file -> file.endsWith("Main.java") || !Files.exists(file.resolveSibling("Main.java")))
          .map(file -> PROGRAMS.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  /**
   * Without {@code -g} javac merges lambdas that look alike, and with it the linker checks more.
   */
  @ParameterizedTest
  @ValueSource(strings = {"-g", "-g:none", "-Acoyield.debug=generated"})
  void blocksBehaveWhateverJavacRecords(String option) throws Exception {
    for (String program : List.of("BlockCaptures", "BlockPlaces", "BlocksAndLocalClasses")) {
      compare(program + ".java", work.resolve(program), option);
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void behavesAsPlainJava(String program) throws Exception {
    compare(program, work, "-g:source,lines");
  }

  private static void compare(String program, Path work, String option) throws Exception {
    if (program.matches("java\\d+.*")) {
      assumeTrue(Runtime.version().feature() >= Integer.parseInt(program.substring(4, 6)));
    }
    Path file = PROGRAMS.resolve(program);
    String main = file.getFileName().toString().replace(".java", "");
    List<Path> sources =
        new ArrayList<>(Build.sourcesIn(main.equals("Main") ? file.getParent() : file));
    sources.addAll(Build.sourcesIn(Build.resource("support")));

    Build compiled =
        Build.withProcessor(work.resolve("coroutines"), sources, "-Xlint:all,-processing", option);
    sources.addAll(Build.sourcesIn(Build.resource("plain")));
    Build plain = Build.plain(work.resolve("plain"), sources);
    assertThat(plain.problems()).isEmpty();
    assertThat(
            compiled.problems().stream()
                .filter(
                    problem -> problem.contains("_Coroutines.java") || problem.contains("error:")))
        .isEmpty();

    List<Object> expected = trace(plain, main, ClassLoader.getPlatformClassLoader());
    assertThat(expected.size()).isGreaterThan(2);
    assertThat(trace(compiled, main, Co.class.getClassLoader()))
        .containsExactlyElementsIn(expected)
        .inOrder();
  }

  private static List<Object> trace(Build build, String main, ClassLoader parent) throws Exception {
    try (URLClassLoader loader = build.load(parent)) {
      loader.setDefaultAssertionStatus(true);
      Object started = loader.loadClass(main).getMethod("run").invoke(null);
      Object result =
          started instanceof Routine<?> routine
              ? new TestScheduler().runUntilDone(routine)
              : loader
                  .loadClass("dev.coyield.Co")
                  .getMethod("await", loader.loadClass("dev.coyield.Awaitable"))
                  .invoke(null, started);
      List<Object> trace =
          new ArrayList<>((List<?>) loader.loadClass("support.Script").getField("TRACE").get(null));
      trace.add("result " + result);
      return trace;
    }
  }
}
