package dev.coyield.processor;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.check.Involvement;
import dev.coyield.processor.check.PlacementCheck;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.check.Suspending;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.TypeElement;

/** Checks each of the user's classes once javac has analysed it, and again before it is written. */
final class ClassChecks implements TaskListener {
  private final Javac javac;
  private final Map<ClassKey, Owner> owners;
  private final Reports reports;
  private final Linking linking;
  private final Involvement involvement;

  /** For each top-level class, the error about its first block that suspends and has no machine. */
  private final Map<ClassKey, Reports.Placed> withoutMachine = new HashMap<>();

  ClassChecks(Javac javac, Map<ClassKey, Owner> owners, Reports reports, Linking linking) {
    this.javac = javac;
    this.owners = owners;
    this.reports = reports;
    this.linking = linking;
    this.involvement = new Involvement(javac);
  }

  @Override
  public void finished(TaskEvent event) {
    TypeElement type = Compilation.classOf(event, TaskEvent.Kind.ANALYZE);
    if (type == null || (!owners.isEmpty() && linking.isGenerated(ClassKey.of(type, javac)))) {
      return;
    }
    try {
      refuseIfLeftOver(type);
      checkPlacement(type, event.getCompilationUnit());
    } catch (IOException | RuntimeException e) {
      reports.errorUnlessFailed(
          "Checking "
              + type
              + " failed: "
              + e
              + ". If there is an error above, that is the cause. Otherwise please report this.");
    }
    if (!owners.isEmpty()) {
      reports.analysed(ClassKey.of(type, javac));
    }
  }

  @Override
  public void started(TaskEvent event) {
    TypeElement type = Compilation.classOf(event, TaskEvent.Kind.GENERATE);
    if (type == null || (owners.isEmpty() && withoutMachine.isEmpty())) {
      return;
    }
    ClassKey topLevel = ClassKey.ofTopLevel(type, javac);
    reports.accepted(topLevel);
    Optional.ofNullable(withoutMachine.remove(topLevel)).ifPresent(reports::reportUnlessFailed);
    ClassKey key = ClassKey.of(type, javac);
    if (owners.containsKey(key) && !linking.isPlanned(key) && Leftovers.hasCoroutines(type)) {
      reports.errorUnlessFailed(
          "The coroutines of " + type + " were not compiled. Run a clean build.");
    }
  }

  private void checkPlacement(TypeElement type, CompilationUnitTree unit) throws IOException {
    for (TreePath declaration : TreeWalk.children(new TreePath(unit))) {
      if (declaration.getLeaf() instanceof ClassTree tree
          && tree.getSimpleName().equals(type.getSimpleName())
          && involvement.has(declaration)) {
        List<TreePath> blocks = new ArrayList<>();
        PlacementCheck.run(
                declaration, javac, method -> wasShown(Javac.classOf(method)), blocks::add)
            .forEach(problem -> reports.report(problem, unit));
        if (!blocks.isEmpty()) {
          blocks.forEach(block -> requireMachine(block, type));
          linking.watch(ClassKey.of(type, javac), declaration);
        }
      }
    }
  }

  /** Most causes have a better error of their own, so this one comes only if there is no other. */
  private void requireMachine(TreePath block, TypeElement topLevel) {
    ClassKey key = ClassKey.of(topLevel, javac);
    if (linking.hasMachine(key, block.getLeaf()) || Suspending.treesIn(block, javac).isEmpty()) {
      return;
    }
    String message;
    if (SignatureCheck.isInImplicitClass(block, javac)) {
      message =
          "A block cannot suspend in a compact source file, whose class no other file can name. Put"
              + " a class declaration around the file's members.";
    } else if (wasShown(topLevel)) {
      message =
          "This block cannot be compiled from its source text, as happens when another processor"
              + " rewrites the code around it. Move it to a plain method.";
    } else {
      message =
          "This block was not shown to the annotation processor. Name this file on javac's command"
              + " line, put coyield-processor first on the processor path, and call the markers on the class Co.";
    }
    withoutMachine.putIfAbsent(
        key,
        new Reports.Placed(Problem.error(block.getLeaf(), message), block.getCompilationUnit()));
  }

  private void refuseIfLeftOver(TypeElement type) {
    TypeElement owner = Leftovers.ownerOf(type, javac);
    if (owner != null && !wasShown(owner)) {
      reports.error(
          type
              + " was generated by an earlier build, and cannot be compiled without "
              + owner
              + ". Take the folder of generated sources out of the source roots, and run a clean"
              + " build.");
    }
  }

  private boolean wasShown(TypeElement owner) {
    return owners.containsKey(ClassKey.of(owner, javac));
  }
}
