package dev.coyield.processor.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coyield.Co;
import dev.coyield.processor.CoroutineProcessor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles many programs in one javac run, and finds those to blame when it fails. */
final class BatchCompiler {
  /** Programs whose class files are in one directory. */
  record Compiled(List<Program> programs, Path classes) {}

  // Inline concatenation saves linking a call site for each expression, which dwarfs running it.
  private static final List<String> OPTIONS =
      List.of(
          "-Xlint:all",
          "-Xmaxerrs",
          "100000",
          "-Xmaxwarns",
          "100000",
          "--should-stop=ifError=FLOW",
          "-XDstringConcat=inline");

  private final Path directory;
  private final boolean withProcessor;
  private final Consumer<Finding> findings;

  BatchCompiler(Path directory, boolean withProcessor, Consumer<Finding> findings) {
    this.withProcessor = withProcessor;
    this.directory = directory;
    this.findings = findings;
  }

  List<Compiled> compile(List<Program> programs) throws IOException {
    if (programs.isEmpty()) {
      return List.of();
    }
    Path output = Files.createTempDirectory(directory, "javac");
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    StringWriter log = new StringWriter();
    boolean succeeded = false;
    try {
      succeeded = javac(programs, output, diagnostics, log);
    } catch (RuntimeException crash) {
      (crash.getCause() == null ? crash : crash.getCause()).printStackTrace(new PrintWriter(log));
    }
    // A program that crashes javac crashes the processor's own javac too, which blames them all.
    boolean crashed =
        !succeeded && diagnostics.getDiagnostics().toString().contains("at jdk.compiler/");
    List<Program> rest = crashed ? programs : withoutBlamed(programs, diagnostics.getDiagnostics());
    if (succeeded) {
      return List.of(new Compiled(rest, output));
    }
    if (rest.size() < programs.size()) {
      return compile(rest);
    }
    if (programs.size() == 1) {
      findings.accept(
          new Finding(programs.get(0), "javac failed", log + "\n" + diagnostics.getDiagnostics()));
      return List.of();
    }
    List<Compiled> halves = new ArrayList<>(compile(programs.subList(0, programs.size() / 2)));
    halves.addAll(compile(programs.subList(programs.size() / 2, programs.size())));
    return halves;
  }

  /** Reports each program that has an error, or a warning in the source generated from it. */
  private List<Program> withoutBlamed(
      List<Program> programs, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    List<Program> rest = new ArrayList<>(programs);
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
      if (diagnostic.getSource() == null || diagnostic.getKind() == Diagnostic.Kind.NOTE) {
        continue;
      }
      String file = Path.of(diagnostic.getSource().getName()).getFileName().toString();
      for (Program program : programs) {
        boolean generated = file.startsWith(program.className() + "_");
        boolean error = diagnostic.getKind() == Diagnostic.Kind.ERROR;
        if ((generated || (error && file.equals(program.className() + ".java")))
            && rest.remove(program)) {
          findings.accept(new Finding(program, symptom(diagnostic, generated), diagnostic + ""));
        }
      }
    }
    return rest;
  }

  private static String symptom(Diagnostic<?> diagnostic, boolean generated) {
    if (diagnostic.getCode().endsWith("proc.messager")) {
      String message = diagnostic.getMessage(Locale.ROOT).lines().findFirst().orElse("");
      return "refused: " + message.replaceAll("Seed\\w+|\\d+", "*");
    }
    return (generated ? "in generated source: " : "in the user's source: ") + diagnostic.getCode();
  }

  private boolean javac(
      List<Program> programs,
      Path output,
      DiagnosticCollector<JavaFileObject> diagnostics,
      StringWriter log)
      throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Program program : programs) {
      sources.add(
          Files.writeString(output.resolve(program.className() + ".java"), program.source()));
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH, List.of(locationOf(Co.class), locationOf(Probe.class)));
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
      files.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(output));
      JavaCompiler.CompilationTask task =
          javac.getTask(
              log, files, diagnostics, OPTIONS, null, files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(withProcessor ? List.of(new CoroutineProcessor()) : List.of());
      return task.call();
    }
  }

  private static Path locationOf(Class<?> type) throws IOException {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
