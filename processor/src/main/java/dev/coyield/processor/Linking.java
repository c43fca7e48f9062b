package dev.coyield.processor;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.link.BlockWatcher;
import dev.coyield.processor.link.CompiledFacts;
import dev.coyield.processor.link.LinkJob;
import dev.coyield.processor.link.Linked;
import dev.coyield.processor.output.ClassFiles;
import dev.coyield.processor.output.ClassOutput;
import dev.coyield.processor.output.HeldClasses;
import dev.coyield.processor.output.IntelliJOutput;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.LinkPlan;
import dev.coyield.processor.trial.Draft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import javax.annotation.processing.Filer;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * Takes the classes of each source file with coroutines or blocks as javac writes them, with those
 * generated for it. When the last has come, it has them linked and puts them back.
 */
final class Linking implements TaskListener {
  /**
   * A source file with coroutines or blocks.
   *
   * @param treesByMachine the method or the lambda that each machine comes from
   */
  private record OwnersFile(
      CompilationUnitTree unit,
      HeldClasses held,
      String namedAfterFile,
      LinkJob job,
      Map<String, Tree> treesByMachine) {}

  private final Javac javac;
  private final Reports reports;
  private final Filer filer;
  private final @Nullable IntelliJOutput intelliJ;

  private final BiFunction<LinkJob, Map<String, byte[]>, Linked> linker;

  /** By each top-level class of the file, and each that was generated for it. */
  private final Map<ClassKey, OwnersFile> files = new HashMap<>();

  private final Map<CompilationUnitTree, ClassOutput> outputs = new HashMap<>();
  private final Map<ClassKey, BlockWatcher> watchers = new HashMap<>();
  private final Set<ClassKey> planned = new HashSet<>();
  private final Set<ClassKey> generated = new HashSet<>();

  /** The methods and lambdas whose warnings the user has suppressed. */
  private final Set<Tree> quiet = new HashSet<>();

  Linking(
      Javac javac,
      Reports reports,
      Filer filer,
      @Nullable IntelliJOutput intelliJ,
      BiFunction<LinkJob, Map<String, byte[]>, Linked> linker) {
    this.javac = javac;
    this.reports = reports;
    this.filer = filer;
    this.intelliJ = intelliJ;
    this.linker = linker;
  }

  /** Says how to link an owner. */
  void plan(Owner owner, Draft draft, Javac scratch) throws IOException {
    LinkPlan plan = draft.plan();
    OwnersFile file = files.get(owner.topLevelKey());
    if (file == null) {
      CompilationUnitTree unit = draft.methods().get(0).user().unit();
      file = open(owner.module(), unit, unit.getTypeDecls());
    }
    file.job()
        .owners()
        .add(new LinkJob.Machines(plan, draft.source().namedClasses(), draft.source().maps()));
    for (int i = 0; i < plan.entries().size(); i++) {
      ScratchMethod method = draft.methods().get(i);
      Tree tree = method.userTree(scratch, javac);
      file.treesByMachine().put(plan.entries().get(i).machine().internalName(), tree);
      if (Javac.suppressesWarnings(method.user().symbol())) {
        quiet.add(tree);
      }
    }
    ClassKey machines = new ClassKey(owner.module(), plan.generated().internalName());
    file.held().await(machines.name());
    files.put(machines, file);
    generated.add(machines);
    planned.add(owner.key());
  }

  /** Hears that javac has analysed a top-level class with blocks, whether or not they suspend. */
  void watch(ClassKey topLevel, TreePath declaration) throws IOException {
    OwnersFile file = files.get(topLevel);
    if (file == null) {
      // It has no machines, and other classes of its file may have been written already.
      file =
          open(topLevel.module(), declaration.getCompilationUnit(), List.of(declaration.getLeaf()));
    }
    watchers.put(topLevel, new BlockWatcher(declaration, javac, file.job().facts()));
  }

  /** Whether a lambda of a top-level class has a machine. */
  boolean hasMachine(ClassKey topLevel, Tree block) {
    OwnersFile file = files.get(topLevel);
    return file != null && file.treesByMachine().containsValue(block);
  }

  private OwnersFile open(
      String module, CompilationUnitTree unit, List<? extends Tree> declarations)
      throws IOException {
    String packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    Set<String> topLevels = new HashSet<>();
    String namedAfterFile = "";
    for (Tree declaration : declarations) {
      if (declaration instanceof ClassTree tree) {
        String simpleName = tree.getSimpleName().toString();
        String name = ClassRef.of(packageName, simpleName).internalName();
        topLevels.add(name);
        if (unit.getSourceFile().isNameCompatible(simpleName, JavaFileObject.Kind.SOURCE)) {
          namedAfterFile = name;
        }
      }
    }
    HeldClasses held = new HeldClasses(outputOf(module, unit), topLevels);
    OwnersFile file =
        new OwnersFile(
            unit,
            held,
            namedAfterFile,
            new LinkJob(new ArrayList<>(), new CompiledFacts()),
            new HashMap<>());
    topLevels.forEach(name -> files.put(new ClassKey(module, name), file));
    return file;
  }

  boolean isPlanned(ClassKey owner) {
    return planned.contains(owner);
  }

  boolean isLinked(Owner owner) {
    OwnersFile file = files.get(owner.topLevelKey());
    return file != null && file.held().isComplete();
  }

  boolean isGenerated(ClassKey topLevel) {
    return generated.contains(topLevel);
  }

  @Override
  public void started(TaskEvent event) {
    forClassToLink(
        event,
        (name, output, file) -> {
          BlockWatcher watcher = watchers.get(ClassKey.ofTopLevel(event.getTypeElement(), javac));
          if (watcher != null) {
            watcher.beforeWriting(event.getTypeElement());
          }
          output.expect(name);
        });
  }

  @Override
  public void finished(TaskEvent event) {
    forClassToLink(
        event,
        (name, output, file) -> {
          file.held().take(name, output);
          if (file.held().isComplete()) {
            file.held().release(linkAll(file), file.namedAfterFile());
          }
        });
  }

  private interface Action {
    void run(String name, ClassOutput output, OwnersFile file) throws IOException;
  }

  private void forClassToLink(TaskEvent event, Action action) {
    TypeElement type = Compilation.classOf(event, TaskEvent.Kind.GENERATE);
    OwnersFile file =
        type == null || files.isEmpty() ? null : files.get(ClassKey.ofTopLevel(type, javac));
    if (type == null || file == null) {
      return;
    }
    ClassKey key = ClassKey.of(type, javac);
    try {
      action.run(key.name(), outputOf(key.module(), event.getCompilationUnit()), file);
    } catch (IOException | RuntimeException e) {
      reports.errorUnlessFailed(
          "Linking "
              + key.name().replace('/', '.')
              + " failed: "
              + e
              + ". If there is an error above, that is the cause. Otherwise run a clean build, and in"
              + " an IDE, delegate the build to Maven or Gradle. A program that compiles into memory"
              + " must let the Filer read and write those classes.");
    }
  }

  private ClassOutput outputOf(String module, CompilationUnitTree unit) throws IOException {
    ClassOutput output = outputs.get(unit);
    if (output == null) {
      output =
          intelliJ != null
              ? intelliJ.outputOf(unit.getSourceFile())
              : new ClassFiles(filer, module, unit.getSourceFile().toUri());
      outputs.put(unit, output);
    }
    return output;
  }

  private Map<String, byte[]> linkAll(OwnersFile file) {
    Linked linked = linker.apply(file.job(), file.held().classes());
    linked.notes().forEach(note -> report(note, file));
    return linked.classes();
  }

  private void report(Linked.Note note, OwnersFile file) {
    Tree tree = requireNonNull(file.treesByMachine().get(note.machine()));
    if (note.isError()) {
      reports.report(Problem.error(tree, note.text()), file.unit());
    } else if (!quiet.contains(tree)) {
      reports.report(Problem.warning(tree, note.text()), file.unit());
    }
  }
}
