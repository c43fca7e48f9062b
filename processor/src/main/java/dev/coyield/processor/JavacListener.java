package dev.coyield.processor;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.analyse.UserMethod;
import dev.coyield.processor.check.PlacementCheck;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.link.ClassFiles;
import dev.coyield.processor.link.ClassOutput;
import dev.coyield.processor.link.IntelliJOutput;
import dev.coyield.processor.link.Linker;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.LinkPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Follows the user's javac once processing is over. It reports problems when a class has been
 * analysed, together with javac's own, and has each class linked when it has been written.
 */
final class JavacListener implements TaskListener {
  /** HotSpot's HugeMethodLimit. */
  private static final int MAX_COMPILED_BYTES = 8000;

  private final ProcessingEnvironment environment;
  private final @Nullable IntelliJOutput intelliJ;
  private final Javac javac;
  private final Linker linker = new Linker();
  private final Map<ClassRef, Owner> owners = new HashMap<>();
  private final Set<String> planned = new HashSet<>();
  private final Map<String, UserMethod> methodsByMachine = new HashMap<>();

  /** Errors by top-level class: to report after its analysis, or if javac accepts it. */
  private final Map<ClassRef, List<Runnable>> afterAnalysis = new HashMap<>();

  private final Map<ClassRef, List<Runnable>> ifAccepted = new HashMap<>();

  /** Once there is an error, javac writes no more classes. */
  private boolean hasFailed;

  /** Classes go to {@code intelliJ} if it is not null, and otherwise where javac writes them. */
  JavacListener(ProcessingEnvironment environment, @Nullable IntelliJOutput intelliJ) {
    this.environment = environment;
    this.intelliJ = intelliJ;
    this.javac =
        new Javac(
            Trees.instance(environment), environment.getElementUtils(), environment.getTypeUtils());
  }

  ProcessingEnvironment environment() {
    return environment;
  }

  Javac javac() {
    return javac;
  }

  /** Says that the processor has seen this class. It must be linked, or the build fails. */
  void expect(Owner owner) {
    owners.put(owner.name(), owner);
  }

  void link(LinkPlan plan, Set<ClassRef> namedClasses, List<UserMethod> methods) {
    linker.add(plan, namedClasses);
    planned.add(plan.owner().internalName());
    for (int i = 0; i < methods.size(); i++) {
      methodsByMachine.put(plan.entries().get(i).machine().internalName(), methods.get(i));
    }
  }

  void refuse(Owner owner, UserMethod method, Problem problem) {
    afterAnalysis
        .computeIfAbsent(owner.name().topLevel(), key -> new ArrayList<>())
        .add(() -> report(problem, method.unit()));
  }

  void refuseIfAccepted(Owner owner, UserMethod method, Problem problem) {
    ifAccepted
        .computeIfAbsent(owner.name().topLevel(), key -> new ArrayList<>())
        .add(() -> report(problem, method.unit()));
  }

  @Override
  public void started(TaskEvent event) {
    TypeElement type = event.getTypeElement();
    if (event.getKind() != TaskEvent.Kind.GENERATE || !isClass(type)) {
      return;
    }
    if (!Javac.isLocal(type)) {
      refuseIfNotCompiled(type);
    }
    try {
      if (isToBeLinked(type)) {
        outputOf(type, event.getCompilationUnit()).prepare(internalName(type));
      }
    } catch (IOException | RuntimeException e) {
      linkingFailed(type, e);
    }
  }

  private void refuseIfNotCompiled(TypeElement type) {
    ClassRef name = javac.nameOf(type);
    reportAll(ifAccepted, name.topLevel());
    if (!hasFailed && owners.containsKey(name) && !planned.contains(name.internalName())) {
      error("The coroutines of " + name.canonicalName() + " were not compiled. Run a clean build.");
    }
  }

  @Override
  public void finished(TaskEvent event) {
    TypeElement type = event.getTypeElement();
    try {
      if (event.getKind() == TaskEvent.Kind.COMPILATION) {
        removeUnfinished();
      } else if (event.getKind() == TaskEvent.Kind.ANALYZE && isClass(type)) {
        check(type, event.getCompilationUnit());
      } else if (event.getKind() == TaskEvent.Kind.GENERATE
          && isClass(type)
          && isToBeLinked(type)) {
        link(type, event.getCompilationUnit());
      }
    } catch (IOException | RuntimeException e) {
      linkingFailed(type, e);
    }
  }

  private void linkingFailed(@Nullable TypeElement type, Exception failure) {
    if (!hasFailed) {
      error(
          "Linking "
              + (type == null ? "the coroutines" : type)
              + " failed: "
              + failure
              + ". If there is an error above, that is the cause. Otherwise run a clean build, and in"
              + " an IDE, delegate the build to Maven or Gradle.");
    }
  }

  /** javac also sends events for {@code package-info} and {@code module-info}. */
  private static boolean isClass(@Nullable TypeElement type) {
    return type != null && !type.getSimpleName().toString().endsWith("-info");
  }

  private void check(TypeElement type, CompilationUnitTree unit) {
    ClassRef name = javac.nameOf(type);
    if (linker.isGenerated(name)) {
      return;
    }
    refuseIfLeftOver(type);
    for (TreePath declaration : TreeWalk.children(new TreePath(unit))) {
      if (declaration.getLeaf() instanceof ClassTree tree
          && tree.getSimpleName().equals(type.getSimpleName())) {
        PlacementCheck.run(
                declaration,
                javac,
                method -> owners.containsKey(javac.nameOf(Javac.classOf(method))))
            .forEach(problem -> report(problem, unit));
      }
    }
    reportAll(afterAnalysis, name);
  }

  private void refuseIfLeftOver(TypeElement type) {
    TypeElement owner = Leftovers.ownerOf(type, javac);
    if (owner != null && !owners.containsKey(javac.nameOf(owner))) {
      error(
          type
              + " was generated by an earlier build, and cannot be compiled without "
              + owner
              + ". Take the folder of generated sources out of the source roots, and run a clean"
              + " build.");
    }
  }

  private boolean isToBeLinked(TypeElement type) {
    return linker.concerns(internalName(type), topLevelName(type));
  }

  private ClassOutput outputOf(TypeElement type, CompilationUnitTree unit) {
    return outputOf(Owner.moduleOf(type, javac), unit);
  }

  private ClassOutput outputOf(String module, CompilationUnitTree unit) {
    return intelliJ != null
        ? intelliJ
        : new ClassFiles(environment.getFiler(), module, unit.getSourceFile().toUri());
  }

  private String topLevelName(TypeElement type) {
    Element topLevel = type;
    while (topLevel.getEnclosingElement() != null
        && !(topLevel.getEnclosingElement() instanceof PackageElement)) {
      topLevel = topLevel.getEnclosingElement();
    }
    return internalName((TypeElement) topLevel);
  }

  private void link(TypeElement type, CompilationUnitTree unit) throws IOException {
    String name = internalName(type);
    int size = linker.link(name, topLevelName(type), outputOf(type, unit));
    UserMethod method = methodsByMachine.get(name);
    if (method != null
        && size > MAX_COMPILED_BYTES
        && !Javac.suppressesWarnings(method.element())) {
      report(
          Problem.warning(
              method.tree(),
              "This coroutine's state machine has "
                  + size
                  + " bytes of code. HotSpot only interprets methods of more than 8,000, so split it"
                  + " into smaller coroutines if it runs often."),
          method.unit());
    }
  }

  private String internalName(TypeElement type) {
    return javac.elements().getBinaryName(type).toString().replace('.', '/');
  }

  /** An owner without its machines must not look up to date to the next incremental build. */
  private void removeUnfinished() throws IOException {
    for (LinkPlan plan : linker.unfinished()) {
      UserMethod method = methodsByMachine.get(plan.entries().get(0).machine().internalName());
      ClassOutput files =
          outputOf(
              requireNonNull(owners.get(plan.owner())).module(), requireNonNull(method).unit());
      files.delete(plan.owner().internalName());
      files.delete(plan.owner().topLevel().internalName());
    }
  }

  private static void reportAll(Map<ClassRef, List<Runnable>> waiting, ClassRef topLevel) {
    List<Runnable> reports = waiting.remove(topLevel);
    if (reports != null) {
      reports.forEach(Runnable::run);
    }
  }

  private void report(Problem problem, CompilationUnitTree unit) {
    hasFailed |= problem.isError();
    javac.trees().printMessage(problem.kind(), problem.message(), problem.tree(), unit);
  }

  private void error(String message) {
    hasFailed = true;
    environment.getMessager().printMessage(Diagnostic.Kind.ERROR, "[coyield] " + message);
  }
}
