package dev.coyield.processor.analyse;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.coyield.processor.tree.ClassRef;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * A second javac, in which the coroutines get their types. Attributing a body in the user's own
 * compilation while processors run would corrupt it.
 */
public final class ScratchCompiler implements AutoCloseable {
  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final Javac user;
  private final List<String> options;
  private final Map<CompilationUnitTree, List<UserMethod>> units;
  private final Stubs stubs;
  private @Nullable List<ScratchSource> trialStubs;
  private final StandardJavaFileManager jdk;

  /** The attributed coroutines, and the utilities of the compiler that holds them. */
  public record Analysis(Javac javac, Map<UserMethod, ScratchMethod> methods) {}

  public ScratchCompiler(
      Javac user, ProcessingEnvironment environment, List<UserMethod> coroutines) {
    this.user = user;
    this.units =
        coroutines.stream()
            .collect(
                Collectors.groupingBy(UserMethod::unit, LinkedHashMap::new, Collectors.toList()));
    this.stubs = new Stubs(user, units, Stubs.Purpose.ANALYSIS);
    this.options = options(environment, stubs.jdkModules());
    this.jdk = compiler.getStandardFileManager(null, Locale.ROOT, null);
  }

  private List<String> options(ProcessingEnvironment environment, List<String> modules) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-implicit:none",
                "-nowarn",
                "-Xmaxerrs",
                "1000000",
                "--should-stop=ifError=FLOW"));
    // With --release, javac hides the JDK's internal classes, and infers from the older API.
    boolean hasOlderApi = user.elements().getTypeElement("jdk.internal.misc.Unsafe") == null;
    int level = Integer.parseInt(environment.getSourceVersion().name().replace("RELEASE_", ""));
    if (level < Runtime.version().feature() || environment.isPreviewEnabled()) {
      options.addAll(List.of(hasOlderApi ? "--release" : "-source", String.valueOf(level)));
    }
    if (environment.isPreviewEnabled()) {
      options.add("--enable-preview");
    }
    if (!modules.isEmpty()) {
      options.add("--add-modules=" + String.join(",", modules));
    }
    return options;
  }

  public Analysis analyse() throws IOException {
    List<ScratchSource> sources = new StubPrinter(user, stubs, units).print();
    List<ScratchSource> owners =
        sources.stream().filter(each -> !each.methods().isEmpty()).toList();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavacTask task = task(owners, sources, diagnostics);
    Javac javac = new Javac(Trees.instance(task), task.getElements(), task.getTypes());
    Map<UserMethod, ScratchMethod> methods = new HashMap<>();
    Iterator<ScratchSource> inOrder = owners.iterator();
    for (CompilationUnitTree unit : task.parse()) {
      findMethods(unit, inOrder.next(), javac.trees().getSourcePositions(), methods);
    }
    task.analyze();
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR
          && diagnostic.getSource() instanceof ScratchSource source) {
        source
            .methods()
            .forEach(
                (method, span) -> {
                  if (span.contains(diagnostic.getPosition()) && methods.containsKey(method)) {
                    complain(methods.get(method), span, diagnostic, javac);
                  }
                });
      }
    }
    return new Analysis(javac, methods);
  }

  private static void findMethods(
      CompilationUnitTree unit,
      ScratchSource source,
      SourcePositions positions,
      Map<UserMethod, ScratchMethod> found) {
    Map<Long, UserMethod> byStart = new HashMap<>();
    source.methods().forEach((method, span) -> byStart.put((long) span.start(), method));
    TreeWalk.walk(
        new TreePath(unit),
        path -> {
          if (!(path.getLeaf() instanceof MethodTree)) {
            return true;
          }
          UserMethod method = byStart.get(positions.getStartPosition(unit, path.getLeaf()));
          if (method != null) {
            Set<Tree> parsed = Collections.newSetFromMap(new IdentityHashMap<>());
            TreeWalk.forEach(path, each -> parsed.add(each.getLeaf()));
            found.put(method, new ScratchMethod(method, path, source, parsed, new ArrayList<>()));
          }
          return false;
        });
  }

  private static void complain(
      ScratchMethod method, ScratchSource.Span span, Diagnostic<?> error, Javac javac) {
    if (isInAnnotation(method, error.getPosition(), javac.trees().getSourcePositions())) {
      return; // Stubs have no default values, nor all that an annotation can depend on.
    }
    boolean hasRange =
        span.contains(error.getStartPosition())
            && error.getEndPosition() > error.getStartPosition();
    int start = (int) (hasRange ? error.getStartPosition() : error.getPosition());
    int end = hasRange ? (int) error.getEndPosition() : start + 1;
    boolean aboutOperand =
        "compiler.err.prob.found.req".equals(error.getCode()) && method.source().isInOperand(start);
    method
        .complaints()
        .add(
            new ScratchMethod.Complaint(
                start,
                end,
                error.getMessage(Locale.ROOT),
                aboutOperand,
                aboutOperand && method.source().isYielded(new ScratchSource.Span(start, end))));
  }

  private static boolean isInAnnotation(
      ScratchMethod method, long position, SourcePositions positions) {
    CompilationUnitTree unit = method.path().getCompilationUnit();
    return method.parsed().stream()
        .filter(AnnotationTree.class::isInstance)
        .anyMatch(
            tree ->
                positions.getStartPosition(unit, tree) <= position
                    && position < positions.getEndPosition(unit, tree));
  }

  /** Compiles a generated source on trial, and returns the lines at which it passes a JVM limit. */
  public List<Long> linesOverLimit(ClassRef name, String text) throws IOException {
    ScratchSource source = new ScratchSource(name);
    source.append(text);
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    if (trialStubs == null) {
      trialStubs =
          new StubPrinter(user, new Stubs(user, units, Stubs.Purpose.TRIAL), Map.of()).print();
    }
    JavacTask task = task(List.of(source), trialStubs, diagnostics);
    task.call();
    return diagnostics.getDiagnostics().stream()
        .filter(
            each -> each.getSource() == source && each.getCode().startsWith("compiler.err.limit."))
        .map(Diagnostic::getLineNumber)
        .toList();
  }

  private JavacTask task(
      List<ScratchSource> roots,
      List<ScratchSource> classPath,
      DiagnosticCollector<JavaFileObject> diagnostics)
      throws IOException {
    ScratchFiles files = new ScratchFiles(jdk, classPath);
    List<String> all = new ArrayList<>(options);
    if (!options.contains("--release")) {
      all.addAll(
          ConcealedPackages.optionsFor(Stream.concat(roots.stream(), classPath.stream()).toList()));
    }
    return (JavacTask) compiler.getTask(Writer.nullWriter(), files, diagnostics, all, null, roots);
  }

  @Override
  public void close() throws IOException {
    jdk.close();
  }
}
