package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Type;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * A second javac, in which the coroutines get their types. Attributing a body in the user's own
 * compilation while processors run would corrupt it.
 */
public final class ScratchCompiler implements AutoCloseable {
  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final Javac user;
  private final List<String> options;
  private final Map<CompilationUnitTree, List<UserMember>> units;
  private final Stubs stubs;
  private List<ScratchSource> sources = List.of();
  private final StandardJavaFileManager jdk;
  private final UsersPlatform platform;
  private final AuxiliaryClasses auxiliaries;

  /** Each member's coroutine and blocks, and the utilities of the compiler that holds them. */
  public record Analysis(Javac javac, Map<UserMember, List<ScratchMethod>> methods) {
    /** The coroutines and blocks of these members, in the order of the source. */
    public List<ScratchMethod> machinesOf(List<UserMember> members) {
      return members.stream()
          .flatMap(member -> requireNonNull(methods.get(member)).stream())
          .toList();
    }
  }

  /** Looks at an attributed source, before javac rewrites its trees. */
  public interface Inspector {
    void inspect(ClassRef name, TreePath unit, Javac javac);
  }

  public ScratchCompiler(
      Javac user, ProcessingEnvironment environment, List<UserMember> coroutines) {
    this.user = user;
    this.units =
        coroutines.stream()
            .collect(
                Collectors.groupingBy(UserMember::unit, LinkedHashMap::new, Collectors.toList()));
    this.stubs = new Stubs(user, units, Stubs.Purpose.ANALYSIS);
    this.platform = new UsersPlatform(environment.getFiler());
    this.auxiliaries = new AuxiliaryClasses(user, environment.getFiler());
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
    int level = Integer.parseInt(environment.getSourceVersion().name().replace("RELEASE_", ""));
    if (level < Runtime.version().feature() || environment.isPreviewEnabled()) {
      // With --release, javac hides the JDK's internal classes, and infers from the older API.
      ModuleElement base = user.elements().getModuleElement("java.base");
      boolean hasOlderApi =
          user.elements().getTypeElement(base, "jdk.internal.misc.Unsafe") == null;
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
    sources = new StubPrinter(user, stubs, units).print();
    List<ScratchSource> owners =
        sources.stream().filter(each -> !each.methods().isEmpty()).toList();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavacTask task = task(owners, sources, diagnostics);
    Javac javac = new Javac(Trees.instance(task), task.getElements(), task.getTypes());
    List<ParsedMember> members = new ArrayList<>();
    Iterator<ScratchSource> inOrder = owners.iterator();
    for (CompilationUnitTree unit : task.parse()) {
      members.addAll(ParsedMember.allIn(unit, inOrder.next(), javac));
    }
    task.analyze();
    Map<JavaFileObject, List<Diagnostic<?>>> errors = new HashMap<>();
    owners.forEach(source -> errors.put(source, errorsIn(source, diagnostics).toList()));
    Map<UserMember, List<ScratchMethod>> methods = new HashMap<>();
    for (ParsedMember member : members) {
      methods.put(
          member.user(),
          member.machines(
              requireNonNull(errors.get(member.source())),
              stubs::realMembersOf,
              name -> auxiliaries.has(stubs.realClass(name))));
    }
    return new Analysis(javac, methods);
  }

  /** Stubs have no default values, nor all that an annotation can depend on. */
  static boolean isInAnnotation(TreePath root, Diagnostic<?> error, Javac javac) {
    SourcePositions positions = javac.trees().getSourcePositions();
    CompilationUnitTree unit = root.getCompilationUnit();
    List<Tree> around = new ArrayList<>();
    TreeWalk.forEach(
        root,
        path -> {
          if (path.getLeaf() instanceof AnnotationTree tree
              && positions.getStartPosition(unit, tree) <= error.getPosition()
              && error.getPosition() < positions.getEndPosition(unit, tree)) {
            around.add(tree);
          }
        });
    return !around.isEmpty();
  }

  /**
   * Whether an expression of an analysed coroutine could also initialise a variable of the type.
   * Only javac knows what it would infer then, so this attributes the owner's file again.
   */
  public boolean isAssignable(ScratchMethod method, Tree expression, Type target, Javac javac)
      throws IOException {
    SourcePositions positions = javac.trees().getSourcePositions();
    int start = (int) positions.getStartPosition(method.path().getCompilationUnit(), expression);
    int end = (int) positions.getEndPosition(method.path().getCompilationUnit(), expression);
    String text = method.source().getCharContent(true).toString();
    String value = text.substring(start, end);
    // The value stays in its place as well, so that what is around it keeps its type.
    String probe =
        StubText.code(
            Code.of(
                "(switch (0) { default -> { ",
                target,
                " probe$coyield = ",
                value,
                "; yield true; } } ? ",
                value,
                " : ",
                value,
                ")"));
    ScratchSource probed = new ScratchSource(method.source().name());
    probed.append(text.substring(0, start) + probe + text.substring(end));
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    task(List.of(probed), sources, diagnostics).analyze();
    ScratchSource.Span span = new ScratchSource.Span(start, start + probe.length());
    return errorsIn(probed, diagnostics).noneMatch(error -> span.contains(error.getPosition()));
  }

  /**
   * Compiles generated sources against the stubs, and returns the errors in each.
   *
   * @param toBytecode whether to go on after attribution, for the errors that only then show
   * @param inspector sees each source that has been attributed without an error
   */
  public Map<ClassRef, List<Diagnostic<?>>> compile(
      Map<ClassRef, String> texts, boolean toBytecode, Inspector inspector) throws IOException {
    List<ScratchSource> roots = new ArrayList<>();
    texts.forEach(
        (name, text) -> {
          ScratchSource source = new ScratchSource(name);
          source.append(text);
          roots.add(source);
        });
    List<ScratchSource> classPath =
        new StubPrinter(user, new Stubs(user, units, Stubs.Purpose.TRIAL), Map.of()).print();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavacTask task = task(roots, classPath, diagnostics);
    Javac javac = new Javac(Trees.instance(task), task.getElements(), task.getTypes());
    Map<ScratchSource, TreePath> parsed = new LinkedHashMap<>();
    task.parse().forEach(unit -> parsed.put(roots.get(parsed.size()), new TreePath(unit)));
    task.analyze();
    Map<ClassRef, List<Diagnostic<?>>> errors = new HashMap<>();
    parsed.forEach(
        (source, unit) -> {
          List<Diagnostic<?>> found =
              errorsIn(source, diagnostics)
                  .filter(error -> !isInAnnotation(unit, error, javac))
                  .toList();
          errors.put(source.name(), found);
          if (found.isEmpty()) {
            inspector.inspect(source.name(), unit, javac);
          }
        });
    if (toBytecode
        && roots.stream().allMatch(root -> errorsIn(root, diagnostics).findAny().isEmpty())) {
      task.generate();
      roots.forEach(root -> errors.put(root.name(), errorsIn(root, diagnostics).toList()));
    }
    return errors;
  }

  private static Stream<Diagnostic<?>> errorsIn(
      ScratchSource source, DiagnosticCollector<JavaFileObject> diagnostics) {
    return diagnostics.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR && each.getSource() == source)
        .map(each -> each);
  }

  private JavacTask task(
      List<ScratchSource> roots,
      List<ScratchSource> classPath,
      DiagnosticCollector<JavaFileObject> diagnostics)
      throws IOException {
    ScratchFiles files =
        new ScratchFiles(jdk, classPath, options.contains("--release") ? null : platform);
    List<String> all = new ArrayList<>(options);
    if (!options.contains("--release")) {
      all.addAll(
          ConcealedPackages.optionsFor(
              Stream.concat(roots.stream(), classPath.stream()).toList(), this::isOpenToUser));
    }
    return (JavacTask) compiler.getTask(Writer.nullWriter(), files, diagnostics, all, null, roots);
  }

  private boolean isOpenToUser(String packageName) {
    return units.values().stream()
        .map(methods -> user.elements().getModuleOf(methods.get(0).symbol()))
        .distinct()
        .anyMatch(module -> user.elements().getPackageElement(module, packageName) != null);
  }

  @Override
  public void close() throws IOException {
    jdk.close();
  }
}
