package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.coyield.Co;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JaCoCo has to report of a coroutine what it reports of the same method as plain Java. */
final class CoverageTest {
  private static Twins twins;
  private static Map<String, ISourceFileCoverage> plain;
  private static Map<String, ISourceFileCoverage> covered;

  @BeforeAll
  static void run(@TempDir Path work) throws Exception {
    twins = Twins.compile(work);
    plain = coverageOf(twins.plain(), ClassLoader.getPlatformClassLoader());
    covered = coverageOf(twins.coroutines(), Co.class.getClassLoader());
  }

  private static Map<String, ISourceFileCoverage> coverageOf(Build build, ClassLoader parent)
      throws Exception {
    LoggerRuntime runtime = new LoggerRuntime();
    Map<Path, byte[]> originals = new TreeMap<>();
    try (Stream<Path> files = Files.list(build.output().resolve("debugged"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        originals.put(file, Files.readAllBytes(file));
        Files.write(file, new Instrumenter(runtime).instrument(originals.get(file), ""));
      }
    }
    RuntimeData data = new RuntimeData();
    runtime.startup(data);
    try (URLClassLoader loader = build.load(parent)) {
      Object programs = Twins.PROGRAMS.toArray(String[]::new);
      loader.loadClass("debugged.Stage").getMethod("main", String[].class).invoke(null, programs);
    } finally {
      runtime.shutdown();
    }
    ExecutionDataStore executed = new ExecutionDataStore();
    data.collect(executed, new SessionInfoStore(), false);
    CoverageBuilder report = new CoverageBuilder();
    for (byte[] bytes : originals.values()) {
      new Analyzer(executed, report).analyzeClass(bytes, "");
    }
    Map<String, ISourceFileCoverage> byFile = new TreeMap<>();
    report.getSourceFiles().stream()
        .filter(file -> file.containsCode())
        .forEach(file -> byFile.put(file.getName(), file));
    return byFile;
  }

  @Test
  void generatedSourcesAreLeftOut() {
    assertThat(covered.keySet()).isEqualTo(plain.keySet());
  }

  @Test
  void theSameLinesAreRunOrMissed() {
    int missed = 0;
    for (String program : Twins.PROGRAMS) {
      String file = program + ".java";
      for (int line = 2; line <= twins.sources().get(file).size(); line++) {
        String expected = stateOf(plain.get(file).getLine(line));
        // In plain Java, JaCoCo misses a line that throws, and drops a jump through a finally.
        if (twins.isStatement(file, line)
            && !twins.text(file, line).matches(".*(later\\(-1|continue;|break;).*")) {
          assertWithMessage(file + ":" + line)
              .that(stateOf(covered.get(file).getLine(line)))
              .isEqualTo(expected);
          missed += expected.equals("missed") ? 1 : 0;
        }
      }
    }
    assertThat(missed).isGreaterThan(0);
  }

  private static String stateOf(ILine line) {
    return switch (line.getStatus()) {
      case ICounter.EMPTY -> "no code";
      case ICounter.NOT_COVERED -> "missed";
      default -> "run";
    };
  }

  @Test
  void conditionsHaveTheirOwnBranchesAndNoGuards() {
    int conditions = 0;
    for (String file : List.of("Loops.java", "Handlers.java", "Branches.java")) {
      for (int line = 1; line <= twins.sources().get(file).size(); line++) {
        if (twins.text(file, line).matches(".*\\b(if|for|while|switch) \\(.*")
            && !twins.text(file, line).contains("instanceof")) {
          assertWithMessage(file + ":" + line)
              .that(covered.get(file).getLine(line).getBranchCounter())
              .isEqualTo(plain.get(file).getLine(line).getBranchCounter());
          conditions++;
        }
      }
    }
    assertThat(conditions).isGreaterThan(20);
  }
}
