package dev.coyield.processor;

import com.sun.source.tree.CompilationUnitTree;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.UserMember;
import dev.coyield.processor.check.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.Messager;
import javax.tools.Diagnostic;

/**
 * Reports problems to the user's javac. An error during processing would stop javac before it finds
 * its own, so those in a coroutine wait until its top-level class has been analysed.
 */
final class Reports {
  /** A problem, and the file that its tree is in. */
  record Placed(Problem problem, CompilationUnitTree unit) {}

  private final Javac javac;
  private final Messager messager;
  private final Map<ClassKey, List<Placed>> afterAnalysis = new HashMap<>();
  private final Map<ClassKey, List<Placed>> ifAccepted = new HashMap<>();
  private boolean hasFailed;

  Reports(Javac javac, Messager messager) {
    this.javac = javac;
    this.messager = messager;
  }

  /** Reports an error together with javac's own for the class. */
  void refuse(Owner owner, UserMember method, Problem problem) {
    keep(afterAnalysis, owner, new Placed(problem, method.unit()));
  }

  /** Reports an error only if javac finds none, as it would otherwise repeat one of javac's. */
  void refuseIfAccepted(Owner owner, UserMember method, Problem problem) {
    keep(ifAccepted, owner, new Placed(problem, method.unit()));
  }

  private static void keep(Map<ClassKey, List<Placed>> until, Owner owner, Placed placed) {
    until.computeIfAbsent(owner.topLevelKey(), key -> new ArrayList<>()).add(placed);
  }

  void analysed(ClassKey topLevel) {
    reportAll(afterAnalysis, topLevel);
  }

  void accepted(ClassKey topLevel) {
    reportAll(ifAccepted, topLevel);
  }

  private void reportAll(Map<ClassKey, List<Placed>> kept, ClassKey topLevel) {
    List<Placed> all = kept.remove(topLevel);
    if (all != null) {
      all.forEach(placed -> report(placed.problem(), placed.unit()));
    }
  }

  void report(Problem problem, CompilationUnitTree unit) {
    hasFailed |= problem.isError();
    javac.trees().printMessage(problem.kind(), problem.message(), problem.tree(), unit);
  }

  /** Reports an error, unless an earlier one is the likely cause. */
  void reportUnlessFailed(Placed placed) {
    if (!hasFailed) {
      report(placed.problem(), placed.unit());
    }
  }

  /** Reports an error that is about the build, and has no line. */
  void error(String message) {
    hasFailed = true;
    messager.printMessage(Diagnostic.Kind.ERROR, "[coyield] " + message);
  }

  /** The same, unless an earlier error is the likely cause: javac writes no class after one. */
  void errorUnlessFailed(String message) {
    if (!hasFailed) {
      error(message);
    }
  }
}
