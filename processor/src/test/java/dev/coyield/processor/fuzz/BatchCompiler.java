package dev.coyield.processor.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.coyield.Co;
import dev.coyield.processor.BothLinkages;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
  /** Programs whose moved classes are in one directory, and their unmoved ones by name. */
  record Compiled(List<Program> programs, Path classes, Map<String, byte[]> unmoved) {}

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
    Map<String, byte[]> unmoved = new HashMap<>();
    Progress progress = new Progress();
    boolean succeeded = false;
    try {
      succeeded = javac(programs, output, unmoved, progress, diagnostics, log);
    } catch (RuntimeException crash) {
      (crash.getCause() == null ? crash : crash.getCause()).printStackTrace(new PrintWriter(log));
    }
    // A program that crashes javac crashes the processor's own javac too, which blames them all.
    boolean crashed =
        !succeeded && diagnostics.getDiagnostics().toString().contains("at jdk.compiler/");
    List<Program> rest = crashed ? programs : withoutBlamed(programs, diagnostics.getDiagnostics());
    if (succeeded) {
      return List.of(new Compiled(rest, output, unmoved));
    }
    if (rest.size() < programs.size()) {
      return compile(rest);
    }
    if (programs.size() == 1) {
      findings.accept(
          new Finding(programs.get(0), "javac failed", log + "\n" + diagnostics.getDiagnostics()));
      return List.of();
    }
    // Trying the suspect alone saves many rounds of halving, each with most of the batch.
    List<Program> first = programs.stream().filter(progress::endedIn).toList();
    if (crashed || first.isEmpty()) {
      first = programs.subList(0, programs.size() / 2);
    }
    List<Program> others = new ArrayList<>(programs);
    others.removeAll(first);
    List<Compiled> parts = new ArrayList<>(compile(first));
    parts.addAll(compile(others));
    return parts;
  }

  /** Remembers the file that javac turned to last. */
  private static final class Progress implements TaskListener {
    private String file = "";

    @Override
    public void started(TaskEvent event) {
      if (event.getSourceFile() != null) {
        file = Path.of(event.getSourceFile().getName()).getFileName().toString();
      }
    }

    boolean endedIn(Program program) {
      return file.startsWith(program.className() + "_")
          || file.equals(program.className() + ".java");
    }
  }

  /** Reports each program that has an error, a warning of ours, or one in its generated source. */
  private List<Program> withoutBlamed(
      List<Program> programs, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    List<Program> rest = new ArrayList<>(programs);
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
      String message = diagnostic.getMessage(Locale.ROOT);
      // Any warning of ours but the one about size, such as that a machine was left unmoved.
      boolean isOurs = message.contains("[coyield]") && !message.contains("8,000");
      if (diagnostic.getSource() == null
          && isOurs
          && diagnostic.getKind() != Diagnostic.Kind.ERROR) {
        throw new AssertionError(message);
      } else if (diagnostic.getSource() == null || diagnostic.getKind() == Diagnostic.Kind.NOTE) {
        continue;
      }
      String file = Path.of(diagnostic.getSource().getName()).getFileName().toString();
      if (file.startsWith("Sources") && diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        throw new AssertionError(diagnostic.toString());
      }
      for (Program program : programs) {
        boolean generated = file.startsWith(program.className() + "_");
        boolean error = diagnostic.getKind() == Diagnostic.Kind.ERROR;
        if ((generated || ((error || isOurs) && file.equals(program.className() + ".java")))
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
      return (diagnostic.getKind() == Diagnostic.Kind.ERROR ? "refused: " : "warned: ")
          + message.replaceAll("Seed\\w+|\\d+", "*");
    }
    return (generated ? "in generated source: " : "in the user's source: ") + diagnostic.getCode();
  }

  private boolean javac(
      List<Program> programs,
      Path output,
      Map<String, byte[]> unmoved,
      Progress progress,
      DiagnosticCollector<JavaFileObject> diagnostics,
      StringWriter log)
      throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Program program : programs) {
      sources.add(
          Files.writeString(output.resolve(program.className() + ".java"), program.source()));
    }

    try (InputStream text = BatchCompiler.class.getResourceAsStream("/fuzz/Sources.java")) {
      sources.add(Files.write(output.resolve("Sources.java"), text.readAllBytes()));
    }
    List<String> options = new ArrayList<>(OPTIONS);
    if (programs.get(0).hasVariableNames()) {
      options.add("-g");
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH, List.of(locationOf(Co.class), locationOf(Probe.class)));
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
      files.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(output));
      JavaCompiler.CompilationTask task =
          javac.getTask(
              log, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(withProcessor ? List.of(BothLinkages.processor(unmoved)) : List.of());
      ((JavacTask) task).addTaskListener(progress);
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
