package dev.coyield.processor;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.UserMethod;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.link.LinkJob;
import dev.coyield.processor.link.Linked;
import dev.coyield.processor.output.ClassFiles;
import dev.coyield.processor.output.ClassOutput;
import dev.coyield.processor.output.HeldClasses;
import dev.coyield.processor.output.IntelliJOutput;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.LinkPlan;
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
 * Takes the classes of each source file with coroutines as javac writes them, with those generated
 * for it. When the last has come, it has them linked and puts them back.
 */
final class Linking implements TaskListener {
  /** A source file with coroutines. */
  private record OwnersFile(
      HeldClasses held,
      String namedAfterFile,
      List<LinkJob> jobs,
      Map<String, UserMethod> methodsByMachine) {}

  private final Javac javac;
  private final Reports reports;
  private final Filer filer;
  private final @Nullable IntelliJOutput intelliJ;

  private final BiFunction<List<LinkJob>, Map<String, byte[]>, Linked> linker;

  /** By each top-level class of the file, and each that was generated for it. */
  private final Map<ClassKey, OwnersFile> files = new HashMap<>();

  private final Map<CompilationUnitTree, ClassOutput> outputs = new HashMap<>();
  private final Set<ClassKey> planned = new HashSet<>();
  private final Set<ClassKey> generated = new HashSet<>();

  Linking(
      Javac javac,
      Reports reports,
      Filer filer,
      @Nullable IntelliJOutput intelliJ,
      BiFunction<List<LinkJob>, Map<String, byte[]>, Linked> linker) {
    this.javac = javac;
    this.reports = reports;
    this.filer = filer;
    this.intelliJ = intelliJ;
    this.linker = linker;
  }

  /** Says how to link an owner, whose coroutines are in the order of the plan's entries. */
  void plan(Owner owner, LinkJob job, List<UserMethod> methods) throws IOException {
    LinkPlan plan = job.plan();
    OwnersFile file = files.get(owner.topLevelKey());
    if (file == null) {
      file = open(owner, methods.get(0).unit());
    }
    file.jobs().add(job);
    for (int i = 0; i < methods.size(); i++) {
      file.methodsByMachine().put(plan.entries().get(i).machine().internalName(), methods.get(i));
    }
    ClassKey machines = new ClassKey(owner.module(), plan.generated().internalName());
    file.held().await(machines.name());
    files.put(machines, file);
    generated.add(machines);
    planned.add(owner.key());
  }

  private OwnersFile open(Owner owner, CompilationUnitTree unit) throws IOException {
    Set<String> topLevels = new HashSet<>();
    String namedAfterFile = "";
    for (Tree declaration : unit.getTypeDecls()) {
      if (declaration instanceof ClassTree tree) {
        String simpleName = tree.getSimpleName().toString();
        String name = ClassRef.of(owner.name().packageName(), simpleName).internalName();
        topLevels.add(name);
        if (unit.getSourceFile().isNameCompatible(simpleName, JavaFileObject.Kind.SOURCE)) {
          namedAfterFile = name;
        }
      }
    }
    HeldClasses held = new HeldClasses(outputOf(owner.module(), unit), topLevels);
    OwnersFile file = new OwnersFile(held, namedAfterFile, new ArrayList<>(), new HashMap<>());
    topLevels.forEach(name -> files.put(new ClassKey(owner.module(), name), file));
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
    forClassToLink(event, (name, output, file) -> output.expect(name));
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
    Linked linked = linker.apply(file.jobs(), file.held().classes());
    linked.notes().forEach(note -> warn(file, note.machine(), note.text()));
    return linked.classes();
  }

  private void warn(OwnersFile file, String machine, String text) {
    UserMethod method = file.methodsByMachine().get(machine);
    if (method != null && !Javac.suppressesWarnings(method.element())) {
      reports.report(Problem.warning(method.tree(), text), method.unit());
    }
  }
}
