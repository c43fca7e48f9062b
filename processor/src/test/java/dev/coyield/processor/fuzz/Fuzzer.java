package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.BatchCompiler.Compiled;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Compiles programs, and compares both builds of each coroutine with its twin. */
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
      try (URLClassLoader moved = new URLClassLoader(path, Fuzzer.class.getClassLoader())) {
        Map<Linkage, ClassLoader> loaders =
            Map.of(Linkage.MOVED, moved, Linkage.UNMOVED, loaderOf(compiled));
        for (Program program : compiled.programs()) {
          compare(program, loaders).ifPresent(findings::add);
        }
      }
    }
    delete(scratch);
    return findings;
  }

  /** How many triples of traces were compared. */
  long runs() {
    return runs;
  }

  /**
   * How many programs javac itself fails on: it rejects them, crashes, makes invalid bytecode or
   * leaves out a class that a machine names.
   */
  long skipped() {
    return skipped;
  }

  private void skipFaultsOfJavac(List<Finding> findings, Path scratch) throws IOException {
    int before = findings.size();
    findings.removeIf(finding -> finding.symptom().contains("which javac has left out"));
    skipped += before - findings.size();
    List<Finding> withoutProcessor = new ArrayList<>();
    new BatchCompiler(scratch, false, withoutProcessor::add)
        .compile(findings.stream().map(Finding::program).toList());

    skipped += withoutProcessor.size();
    for (Finding fault : withoutProcessor) {
      System.out.println("skipped " + fault.summary());
      findings.removeIf(finding -> finding.program().equals(fault.program()));
    }
  }

  /** Runs on a thread of its own, because a miscompiled loop may never end. */
  private Optional<Finding> compare(Program program, Map<Linkage, ClassLoader> loaders)
      throws InterruptedException {
    FutureTask<Optional<Finding>> task =
        new FutureTask<>(
            () -> {
              Map<Linkage, Loaded> builds = new EnumMap<>(Linkage.class);
              for (Linkage linkage : Linkage.values()) {
                builds.put(linkage, new Loaded(program, linkage, loaders.get(linkage)));
              }
              Comparison comparison = new Comparison(program, builds);
              Optional<Finding> difference = comparison.firstDifference();
              runs += comparison.runs();
              if (difference.filter(Fuzzer::twinIsInvalid).isPresent()) {
                skipped++;
                return Optional.empty();
              }
              return difference;
            });
    Thread thread = new Thread(task, program.className());
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      Throwable cause =
          e.getCause() instanceof InvocationTargetException call ? call.getCause() : e.getCause();
      if (cause instanceof VerifyError error && isInTwin(error)) {
        skipped++;
        return Optional.empty();
      }
      String symptom = "cannot be run: " + cause.getClass().getName();
      return Optional.of(new Finding(program, symptom, cause.toString()));
    } catch (TimeoutException e) {
      throw new AssertionError(new Finding(program, "does not end", "").report(), e);
    }
  }

  /** The JVM verifies each class of such a loader. */
  private static ClassLoader loaderOf(Compiled compiled) {
    return new ClassLoader(Fuzzer.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        byte[] bytes = compiled.unmoved().get(internalName);
        try {
          // A class that the linker was not given is the same in both builds.
          bytes =
              bytes != null
                  ? bytes
                  : Files.readAllBytes(compiled.classes().resolve(internalName + ".class"));
        } catch (IOException e) {
          throw new ClassNotFoundException(name, e);
        }
        return defineClass(name, bytes, 0, bytes.length);
      }
    };
  }

  /** A local class of the twin is verified only when the twin runs. */
  private static boolean twinIsInvalid(Finding finding) {
    return finding.report().contains("plain:     threw VerifyError");
  }

  static boolean isInTwin(VerifyError error) {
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
