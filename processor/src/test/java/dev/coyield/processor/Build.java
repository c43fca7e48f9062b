package dev.coyield.processor;

import dev.coyield.Co;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** One run of javac on files on disk, with its classes and generated sources in one folder. */
record Build(Path output, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
  static Build withProcessor(Path output, List<Path> sources, String... options)
      throws IOException {
    return run(output, sources, true, options);
  }

  static Build plain(Path output, List<Path> sources, String... options) throws IOException {
    return run(output, sources, false, options);
  }

  private static Build run(Path output, List<Path> sources, boolean processes, String... more)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> options =
        new ArrayList<>(List.of("-d", Files.createDirectories(output).toString()));
    options.addAll(
        processes
            ? List.of("-cp", locationOf(Co.class).toString())
            : List.of("-cp", output.toString(), "-proc:none"));
    options.addAll(List.of("-encoding", "UTF-8"));
    options.addAll(List.of(more));
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(diagnostics, Locale.ROOT, null)) {
      JavaCompiler.CompilationTask task =
          javac.getTask(
              new StringWriter(),
              files,
              diagnostics,
              options,
              null,
              files.getJavaFileObjectsFromPaths(sources));
      if (processes) {
        task.setProcessors(List.of(new CoroutineProcessor(), new OwnAnnotations()));
      }
      task.call();
    }
    return new Build(output, diagnostics.getDiagnostics());
  }

  /** The errors and warnings, as javac prints them. */
  List<String> problems() {
    return diagnostics.stream()
        .filter(each -> each.getKind() != Diagnostic.Kind.NOTE)
        .map(Object::toString)
        .toList();
  }

  URLClassLoader load(ClassLoader parent) throws IOException {
    return new URLClassLoader(new URL[] {output.toUri().toURL()}, parent);
  }

  /** Runs a compiled class that is a {@link Supplier}. */
  Object supply(String name) throws Exception {
    try (URLClassLoader loader = load(Co.class.getClassLoader())) {
      return ((Supplier<?>) loader.loadClass(name).getConstructor().newInstance()).get();
    }
  }

  /** The jar or folder that a class comes from. */
  static Path locationOf(Class<?> type) {
    return pathOf(type.getProtectionDomain().getCodeSource().getLocation());
  }

  /** The processor's classes and the libraries that its jar contains. */
  static String processorPath() {
    return Stream.of(
            CoroutineProcessor.class,
            com.palantir.javapoet.JavaFile.class,
            org.objectweb.asm.ClassReader.class,
            org.objectweb.asm.commons.Remapper.class,
            org.objectweb.asm.tree.ClassNode.class)
        .map(type -> locationOf(type).toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  static Path resource(String name) {
    return pathOf(Build.class.getResource("/" + name));
  }

  private static Path pathOf(URL url) {
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** The Java files at or under a path. */
  static List<Path> sourcesIn(Path path) throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      return files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    }
  }
}
