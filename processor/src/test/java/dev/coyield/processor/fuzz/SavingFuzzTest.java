package dev.coyield.processor.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.processor.fuzz.BatchCompiler.Compiled;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random saveable bodies behave as plain Java, however often they are restored. */
class SavingFuzzTest {
  private static final long FIRST_SEED = Long.getLong("fuzz.seed", 1);
  private static final long SEEDS = Long.getLong("fuzz.count", 40);
  private static final Path REPORTS = Path.of("target", "fuzz-saving");

  private final InterruptedRun.Counts counts = new InterruptedRun.Counts();
  private final List<Finding> findings = new ArrayList<>();
  private int programs;
  private int skipped;

  @Test
  void restoredCoroutinesAgreeWithPlainJava(@TempDir Path directory) throws Exception {
    long end = FIRST_SEED + SEEDS;
    for (long from = FIRST_SEED; from < end; from += Program.BATCH) {
      check(
          LongStream.range(from, Math.min(from + Program.BATCH, end))
              .mapToObj(Program::generate)
              .filter(SaveableSource::suits)
              .map(SaveableSource::of)
              .toList(),
          directory);
      System.out.printf(
          "%d programs, %d skipped, %d restores, %d edits accepted, %d refused, %d unsaveable,"
              + " %d findings%n",
          programs,
          skipped,
          counts.restores,
          counts.acceptedEdits,
          counts.refusedEdits,
          counts.unsaveable,
          findings.size());
    }
    assertEquals(List.of(), findings.stream().map(Finding::summary).toList(), "see " + REPORTS);
    assertTrue(skipped <= 2 + programs / 20, "too many programs were skipped");
    assertTrue(counts.acceptedEdits > 0, "no save crossed an edit");

    assertTrue(counts.unsaveable < counts.restores / 4, "too few suspensions could be saved");
  }

  private void check(List<Program> batch, Path directory) throws Exception {
    programs += batch.size();
    List<Finding> rejected = new ArrayList<>();
    List<Compiled> accepted = new BatchCompiler(directory, true, rejected::add).compile(batch);
    // An edit can break a rule of Java, such as that a captured variable is assigned once.
    List<Finding> invalid = new ArrayList<>();
    new BatchCompiler(directory, false, invalid::add)
        .compile(rejected.stream().map(Finding::program).toList());
    skipped += invalid.size();
    for (Finding finding : rejected) {
      if (invalid.stream().noneMatch(each -> each.program().equals(finding.program()))) {
        report(finding);
      }
    }
    for (Compiled compiled : accepted) {
      run(compiled);
    }
  }

  private void run(Compiled compiled) throws Exception {
    URL[] path = {compiled.classes().toUri().toURL()};
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      Thread.currentThread().setContextClassLoader(loader);
      for (Program program : compiled.programs()) {
        run(program, loader);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  private void run(Program program, ClassLoader loader) throws Exception {
    try {
      Finding finding =
          new SavingComparison(program, loader, counts).firstDifference().orElse(null);
      if (finding != null) {
        report(finding);
      }
    } catch (InvocationTargetException | VerifyError e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      if (cause instanceof VerifyError error && Fuzzer.isInTwin(error)) {
        skipped++;
      } else {
        report(new Finding(program, "cannot be run", cause.toString()));
      }
    }
  }

  private void report(Finding finding) throws IOException {
    System.out.println(finding.summary());
    Path file = Files.createDirectories(REPORTS).resolve(finding.program().seed() + ".txt");
    Files.writeString(file, finding.report());
    findings.add(finding);
  }
}
