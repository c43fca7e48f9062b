package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.KnownTypes;
import java.io.IOException;
import java.io.Writer;
import java.lang.annotation.ElementType;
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
import javax.lang.model.element.Element;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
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
  private final Map<TypeElement, ScratchSource> sources = new LinkedHashMap<>();
  private final StandardJavaFileManager jdk;

  /** The attributed coroutines, and the utilities of the compiler that holds them. */
  public record Analysis(Javac javac, Map<UserMethod, ScratchMethod> methods) {}

  public ScratchCompiler(Javac user, ProcessingEnvironment environment, List<UserMethod> coroutines)
      throws IOException {
    this.user = user;
    Map<CompilationUnitTree, List<UserMethod>> units =
        coroutines.stream()
            .collect(
                Collectors.groupingBy(UserMethod::unit, LinkedHashMap::new, Collectors.toList()));
    Stubs stubs = new Stubs(user, units);
    printSources(stubs, units);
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

  private void printSources(Stubs stubs, Map<CompilationUnitTree, List<UserMethod>> units)
      throws IOException {
    Map<Element, List<UserMethod>> byOwner = new HashMap<>();
    Map<CompilationUnitTree, String> files = new HashMap<>();
    Map<Element, List<TypeElement>> members = new HashMap<>();
    Map<TypeElement, CompilationUnitTree> unitOf = new HashMap<>();
    for (Map.Entry<CompilationUnitTree, List<UserMethod>> unit : units.entrySet()) {
      files.put(unit.getKey(), unit.getKey().getSourceFile().getCharContent(true).toString());
      for (UserMethod method : unit.getValue()) {
        TypeElement owner = Javac.classOf(method.element());
        byOwner.computeIfAbsent(owner, key -> new ArrayList<>()).add(method);
        unitOf.put(Javac.topLevel(owner), unit.getKey());
      }
    }
    for (TypeElement type : stubs.outlines().keySet()) {
      members.computeIfAbsent(type.getEnclosingElement(), key -> new ArrayList<>()).add(type);
    }
    class Printer {
      void print(TypeElement type, ScratchSource source) {
        java.lang.annotation.Target target = type.getAnnotation(java.lang.annotation.Target.class);
        if (target != null) {
          source.append(
              Stream.of(target.value())
                  .map(each -> ElementType.class.getName() + "." + each)
                  .collect(joining(", ", "@java.lang.annotation.Target({", "}) ")));
        }
        source.append(StubText.opening(requireNonNull(stubs.outlines().get(type))));
        members.getOrDefault(type, List.of()).forEach(member -> print(member, source));
        for (UserMethod method : byOwner.getOrDefault(type, List.of())) {
          String file = requireNonNull(files.get(method.unit()));
          source.appendMethod(
              method, file, elementType(method, stubs), user.trees().getSourcePositions());
        }
        source.append("}\n");
      }
    }
    for (TypeElement type : stubs.outlines().keySet()) {
      if (type.getNestingKind() == NestingKind.TOP_LEVEL) {
        ScratchSource source = open(user.nameOf(type));
        if (unitOf.containsKey(type)) {
          stubs.importsOf(unitOf.get(type)).forEach(line -> source.append(line + "\n"));
        }
        new Printer().print(type, source);
        sources.put(type, source);
      }
    }
  }

  private static ScratchSource open(ClassRef name) {
    ScratchSource source = new ScratchSource(name);
    source.append(name.packageName().isEmpty() ? "" : "package " + name.packageName() + ";\n");
    return source;
  }

  private @Nullable String elementType(UserMethod method, Stubs stubs) {
    TypeMirror returnType = method.element().getReturnType();
    CoroutineKind kind = requireNonNull(CoroutineKind.of(returnType));
    if (kind == CoroutineKind.ROUTINE) {
      return null;
    }
    TypeMirror element = kind.elementOf(returnType, user.types());
    return StubText.of(element == null ? KnownTypes.OBJECT : stubs.read(element));
  }

  public Analysis analyse() throws IOException {
    List<ScratchSource> owners =
        sources.values().stream().filter(each -> !each.methods().isEmpty()).toList();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavacTask task = task(owners, diagnostics);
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
    Javac.walk(
        new TreePath(unit),
        path -> {
          if (!(path.getLeaf() instanceof MethodTree)) {
            return true;
          }
          UserMethod method = byStart.get(positions.getStartPosition(unit, path.getLeaf()));
          if (method != null) {
            Set<Tree> parsed = Collections.newSetFromMap(new IdentityHashMap<>());
            Javac.forEach(path, each -> parsed.add(each.getLeaf()));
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
    ScratchSource.Span operand =
        "compiler.err.prob.found.req".equals(error.getCode())
            ? method.source().operandAt(start)
            : null;
    method
        .complaints()
        .add(
            new ScratchMethod.Complaint(
                start,
                end,
                error.getMessage(Locale.ROOT),
                operand != null,
                new ScratchSource.Span(start, end).equals(operand)));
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
    JavacTask task = task(List.of(source), diagnostics);
    task.generate();
    return diagnostics.getDiagnostics().stream()
        .filter(
            each -> each.getSource() == source && each.getCode().startsWith("compiler.err.limit."))
        .map(Diagnostic::getLineNumber)
        .toList();
  }

  private JavacTask task(List<ScratchSource> roots, DiagnosticCollector<JavaFileObject> diagnostics)
      throws IOException {
    ScratchFiles files = new ScratchFiles(jdk, sources.values());
    return (JavacTask)
        compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, roots);
  }

  @Override
  public void close() throws IOException {
    jdk.close();
  }
}
