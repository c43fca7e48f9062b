package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.BatchCompiler.Compiled;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Compiles programs, and compares each coroutine with its twin. */
final class Fuzzer {
  private static final int PATIENCE_SECONDS = 60;

  private final Path directory;
  private long runs;
  private long skipped;

  Fuzzer(Path directory) {
    this.directory = directory;
  }

  List<Finding> check(List<Program> batch) throws IOException, InterruptedException {
    List<Finding> findings = new ArrayList<>();
    Path scratch = Files.createTempDirectory(directory, "batch");
    List<Compiled> accepted = new BatchCompiler(scratch, true, findings::add).compile(batch);
    skipFaultsOfJavac(findings, scratch);
    for (Compiled compiled : accepted) {
      URL[] path = {compiled.classes().toUri().toURL()};
      try (URLClassLoader loader = new URLClassLoader(path, Fuzzer.class.getClassLoader())) {
        for (Program program : compiled.programs()) {
          compare(program, loader).ifPresent(findings::add);
        }
      }
    }
    delete(scratch);
    return findings;
  }

  /** How many pairs of traces were compared. */
  long runs() {
    return runs;
  }

  /**
   * How many programs javac itself fails on: it rejects them, crashes or makes invalid bytecode.
   */
  long skipped() {
    return skipped;
  }

  private void skipFaultsOfJavac(List<Finding> findings, Path scratch) throws IOException {
    List<Finding> withoutProcessor = new ArrayList<>();
    new BatchCompiler(scratch, false, withoutProcessor::add)
        .compile(findings.stream().map(Finding::program).toList());
    skipped += withoutProcessor.size();
    for (Finding fault : withoutProcessor) {
      findings.removeIf(finding -> finding.program().equals(fault.program()));
    }
  }

  /** Runs on a thread of its own, because a miscompiled loop may never end. */
  private Optional<Finding> compare(Program program, ClassLoader loader)
      throws InterruptedException {
    String name = Program.PACKAGE + "." + program.className();
    // A machine is another class, which must follow its owner and not the default.
    loader.setClassAssertionStatus(name, program.seed() % 4 != 0);
    FutureTask<Optional<Finding>> task =
        new FutureTask<>(
            () -> {
              Comparison comparison = new Comparison(program, loader.loadClass(name));
              Optional<Finding> difference = comparison.firstDifference();
              runs += comparison.runs();
              return difference;
            });
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof VerifyError error && isInTwin(error)) {
        skipped++;
        return Optional.empty();
      }
      String symptom = "cannot be run: " + e.getCause().getClass().getName();
      return Optional.of(new Finding(program, symptom, e.getCause().toString()));
    } catch (TimeoutException e) {
      throw new AssertionError(new Finding(program, "does not end", "").report(), e);
    }
  }

  private static boolean isInTwin(VerifyError error) {
    return error.getMessage().contains(".twin(") || error.getMessage().contains(".lambda$twin$");
  }

  private static void delete(Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
