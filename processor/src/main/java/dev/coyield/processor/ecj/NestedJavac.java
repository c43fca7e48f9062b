package dev.coyield.processor.ecj;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.coyield.processor.analyse.ConcealedPackages;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles files that ecj has accepted again, with javac and the processor. Each file sees the
 * others as ecj's classes, so it can use what other processors have generated or added, and an
 * error in one keeps no other from compiling.
 */
final class NestedJavac {
  private final Settings settings;
  private final Map<String, byte[]> own;
  private final Map<String, byte[]> others;
  private final Supplier<NestedProcessor> processors;

  /** The maps hold what ecj has compiled in this module, and in others. */
  NestedJavac(
      Settings settings,
      Map<String, byte[]> own,
      Map<String, byte[]> others,
      Supplier<NestedProcessor> processors) {
    this.settings = settings;
    this.own = own;
    this.others = others;
    this.processors = processors;
  }

  void compile(List<Source> sources) throws IOException {
    String release = String.valueOf(settings.release());
    List<Source> refused = compileAllThatCanBe(sources, List.of("--release", release));
    refused.removeIf(source -> !source.hasCoroutines);
    if (!refused.isEmpty()) {
      // The project may use more of its JDK than that release's exported API.
      List<String> options = new ArrayList<>(List.of("-source", release, "-target", release));
      options.addAll(
          ConcealedPackages.exportAllTo(
              settings.module().isEmpty() ? "ALL-UNNAMED" : settings.module()));
      compileAllThatCanBe(refused, options);
    }
  }

  /**
   * javac writes nothing after an error, so it is run again without the files that have one.
   *
   * @return the files in which javac itself, and not the processor, found an error
   */
  private List<Source> compileAllThatCanBe(List<Source> sources, List<String> level)
      throws IOException {
    List<Source> refused = new ArrayList<>();
    List<Source> left = new ArrayList<>(sources);
    while (!left.isEmpty()) {
      Set<Source> failed = run(left, level, refused);
      if (failed.isEmpty()) {
        break;
      }
      left.removeAll(failed);
    }
    return refused;
  }

  /** Returns the files with errors. */
  private Set<Source> run(List<Source> sources, List<String> level, List<Source> refused)
      throws IOException {
    sources.forEach(source -> source.findings.clear());
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    NestedProcessor coyield = processors.get();
    try (StandardJavaFileManager disk = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      MemoryFiles files = new MemoryFiles(disk, settings, own, others);
      JavaCompiler.CompilationTask task =
          javac.getTask(
              Writer.nullWriter(), files, diagnostics, options(level), null, inputs(sources));
      List<Processor> all = new ArrayList<>(List.of(coyield.processor()));
      if (sources.stream().anyMatch(Source::usesLombok)) {
        all.addAll(0, Lombok.processorsIn(settings.libraries()));
      }
      task.setProcessors(all);
      boolean succeeded = task.call();
      Map<String, Source> byTopLevel = new HashMap<>();
      sources.forEach(source -> source.topLevels.forEach(name -> byTopLevel.put(name, source)));
      coyield.origins().get().forEach((name, owner) -> byTopLevel.put(name, byTopLevel.get(owner)));
      Set<Source> failed = new HashSet<>();
      for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
        note(diagnostic, sources, byTopLevel, failed, refused);
      }
      if (succeeded) {
        collect(files, byTopLevel);
      }
      return failed;
    }
  }

  private List<String> options(List<String> level) {
    List<String> options = new ArrayList<>(level);
    options.addAll(settings.flags());
    options.addAll(
        List.of("-Xmaxerrs", "100000", "-Xmaxwarns", "100000", "--should-stop=ifError=FLOW"));
    if (!settings.module().isEmpty()) {
      options.add("--add-reads=" + settings.module() + "=ALL-UNNAMED");
    }
    return options;
  }

  /**
   * ecj has checked what a module may see, so javac gets every library on its class path, and a
   * declaration that requires only the JDK's modules.
   */
  private List<JavaFileObject> inputs(List<Source> sources) {
    List<JavaFileObject> inputs = new ArrayList<>(sources);
    if (!settings.module().isEmpty()) {
      String requires =
          settings.jdkModules().stream().map(name -> "requires " + name + ";").collect(joining());
      String text = "module " + settings.module() + " {" + requires + "}";
      inputs.add(new Source(URI.create("memory:/module-info.java"), text, Set.of(), false));
    }
    return inputs;
  }

  private static void note(
      Diagnostic<? extends JavaFileObject> diagnostic,
      List<Source> sources,
      Map<String, Source> byTopLevel,
      Set<Source> failed,
      List<Source> refused) {
    String message = Finding.messageOf(diagnostic);
    boolean isOurs = message.startsWith(Finding.TAG);
    boolean isError = diagnostic.getKind() == Diagnostic.Kind.ERROR;
    if (!isOurs && !isError) {
      return;
    }
    if (!isOurs) {
      message =
          Finding.TAG
              + "A file with coroutines is compiled by javac too, which says: "
              + message
              + ". Write this in a way that both compilers accept, or move it to another file.";
    }
    Source user = diagnostic.getSource() instanceof Source source ? source : null;
    Source origin = byTopLevel.get(MemoryFiles.generatedClassOf(diagnostic.getSource()));
    boolean hasLine = sources.contains(user) && diagnostic.getPosition() != Diagnostic.NOPOS;
    Collection<Source> about = hasLine ? List.of(user) : origin != null ? List.of(origin) : sources;
    for (Source source : about) {
      if (source.hasCoroutines || (isOurs && hasLine)) {
        source.findings.add(
            hasLine
                ? Finding.of(diagnostic, message, source.text)
                : Finding.aboutFile(message, source.text));
      }
      if (isError && failed.add(source) && !isOurs) {
        refused.add(source);
      }
    }
  }

  private static void collect(MemoryFiles files, Map<String, Source> byTopLevel) {
    Map<String, TopLevel> topLevels = new TreeMap<>();
    files
        .linked()
        .forEach(
            (name, bytes) ->
                topLevels
                    .computeIfAbsent(
                        topLevelOf(name, byTopLevel.keySet()),
                        topLevel -> new TopLevel(topLevel, new HashMap<>()))
                    .classes()
                    .put(name, bytes));
    for (TopLevel topLevel : topLevels.values()) {
      Source source = requireNonNull(byTopLevel.get(topLevel.name()));
      String text = files.source(topLevel.name());
      if (text == null) {
        source.linked.add(topLevel);
      } else {
        source.generated.add(new Source.Generated(topLevel, text));
      }
    }
  }

  /** A top-level class may have a {@code $} in its own name, so the longest match counts. */
  private static String topLevelOf(String name, Set<String> topLevels) {
    String candidate = name;
    while (!topLevels.contains(candidate)) {
      candidate = candidate.substring(0, candidate.lastIndexOf('$'));
    }
    return candidate;
  }
}
