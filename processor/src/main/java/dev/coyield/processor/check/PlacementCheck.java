package dev.coyield.processor.check;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.tree.CoroutineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Checks that coroutines and markers stand where they may, and warns of likely mistakes. */
public final class PlacementCheck extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Javac javac;
  private final DroppedValues dropped;
  private final WaitCheck waits;
  private final SharedIterators iterators;
  private final Predicate<ExecutableElement> wasProcessed;
  private final List<Problem> problems = new ArrayList<>();

  private PlacementCheck(Javac javac, Predicate<ExecutableElement> wasProcessed) {
    this.javac = javac;
    this.dropped = new DroppedValues(javac);
    this.waits = new WaitCheck(javac);
    this.iterators = new SharedIterators(javac);
    this.wasProcessed = wasProcessed;
  }

  public static List<Problem> run(
      TreePath root, Javac javac, Predicate<ExecutableElement> wasProcessed) {
    PlacementCheck check = new PlacementCheck(javac, wasProcessed);
    check.scan(root, null);
    return check.problems;
  }

  @Override
  public @Nullable Void visitMethod(MethodTree tree, @Nullable Void unused) {
    ExecutableElement method = coroutineAt(getCurrentPath());
    if (method != null) {
      String objection = SignatureCheck.objection(method, getCurrentPath(), javac);
      if (objection != null) {
        if (method.getReturnType().getKind() != TypeKind.ERROR) {
          problems.add(Problem.error(tree, objection));
        }
        return null; // What its body may contain depends on the fix.
      }
      if (!wasProcessed.test(method)) {
        problems.add(
            Problem.error(
                tree,
                "This coroutine was not shown to the annotation processor, as happens when javac"
                    + " finds a source by itself on the source path or class path. Name this file"
                    + " on javac's command line."));
      }
    }
    problems.addAll(SaveableCheck.run(getCurrentPath(), javac));
    return super.visitMethod(tree, null);
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
    checkMarker();
    return super.visitMethodInvocation(tree, null);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
    checkMarker();
    warn(dropped.inFunction(getCurrentPath()), tree);
    return super.visitMemberReference(tree, null);
  }

  @Override
  public @Nullable Void visitLambdaExpression(LambdaExpressionTree tree, @Nullable Void unused) {
    warn(dropped.inFunction(getCurrentPath()), tree.getBody());
    return super.visitLambdaExpression(tree, null);
  }

  @Override
  public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree tree, @Nullable Void unused) {
    if (placeOf(getCurrentPath()).coroutine() != null) {
      warn(iterators.inLoop(getCurrentPath()), tree);
    }
    return super.visitEnhancedForLoop(tree, null);
  }

  @Override
  public @Nullable Void visitExpressionStatement(
      ExpressionStatementTree tree, @Nullable Void unused) {
    warn(
        dropped.inStatement(new TreePath(getCurrentPath(), tree.getExpression())),
        tree.getExpression());
    return super.visitExpressionStatement(tree, null);
  }

  @Override
  public @Nullable Void visitReturn(ReturnTree tree, @Nullable Void unused) {
    Place place = placeOf(getCurrentPath());
    if (place.coroutine() != null
        && !place.inClosure()
        && place.inLock()
        && Marker.handsOver(getCurrentPath(), javac)) {
      problems.add(
          Problem.error(
              tree,
              "Returning another routine or generator runs it here, and a coroutine cannot suspend"
                  + " inside synchronized. Keep it in a variable, and return that after the block."));
    }
    return super.visitReturn(tree, null);
  }

  private void checkMarker() {
    TreePath path = getCurrentPath();
    Marker marker = Marker.at(path, javac);
    if (marker == null || marker == Marker.RESULT) {
      return;
    }
    Place place = placeOf(path);
    ExecutableElement coroutine = place.coroutine();
    String error;
    if (coroutine == null) {
      error =
          marker.display() + " only works in a coroutine. Annotate this method with @Coroutine.";
    } else if (place.inClosure() || path.getLeaf() instanceof MemberReferenceTree) {
      error =
          marker.display()
              + " cannot be used in a lambda, a method reference or a local class, because that"
              + " code runs outside the coroutine. Use a loop, or make it a coroutine of its own.";
    } else if (place.inLock() && marker.suspends()) {
      error =
          marker.display()
              + " cannot be used inside synchronized, because a suspended coroutine cannot hold a"
              + " lock. Move it out of the block.";
    } else {
      error = misuse(marker, path, coroutine);
    }
    if (error != null) {
      problems.add(Problem.error(path.getLeaf(), error));
    }
  }

  private @Nullable String misuse(Marker marker, TreePath path, ExecutableElement coroutine) {
    CoroutineKind kind = requireNonNull(CoroutineKind.of(coroutine.getReturnType()));
    TypeMirror element = kind.elementOf(coroutine.getReturnType(), javac.types());
    boolean isRoutine = kind == CoroutineKind.ROUTINE;
    List<? extends ExpressionTree> arguments =
        ((MethodInvocationTree) path.getLeaf()).getArguments();
    TreePath operand = arguments.isEmpty() ? null : new TreePath(path, arguments.get(0));
    if (marker == Marker.DONE) {
      return misusedDone(path, isRoutine ? element : null);
    } else if (marker == Marker.AWAIT && !isRoutine) {
      return "A generator has no scheduler, so it cannot await. Return a Routine, or use"
          + " Co.yieldAll for another generator.";
    } else if (marker == Marker.YIELD_ALL && isRoutine) {
      return "Co.yieldAll belongs in a generator. In a routine, yield each element in a loop, or"
          + " wait for Routine.all(...).";
    } else if (marker == Marker.YIELD_ALL && operand != null) {
      warn(iterators.inSource(operand), path.getLeaf());
    } else if (marker == Marker.YIELD && !isRoutine && operand == null) {
      return "A generator has to yield a value: write Co.yield(element). To wait for a frame,"
          + " return a Routine.";
    } else if (marker == Marker.YIELD && isRoutine && operand != null) {
      warn(waits.check(operand), path.getLeaf());
    }
    return null;
  }

  private @Nullable String misusedDone(TreePath path, @Nullable TypeMirror result) {
    TreePath parent = path.getParentPath();
    while (parent.getLeaf() instanceof ParenthesizedTree) {
      parent = parent.getParentPath();
    }
    if (!(parent.getLeaf() instanceof ReturnTree)) {
      return "Co.done() has a meaning only as a whole return value. Write: return Co.done();";
    } else if (result != null
        && !Javac.isNamed(javac.types().asElement(result), "java.lang.Void")) {
      return "This routine has a result of type " + result + ". Write: return Co.result(value);";
    }
    return null;
  }

  private void warn(@Nullable String message, Tree tree) {
    if (message != null && !isSuppressed()) {
      problems.add(Problem.warning(tree, message));
    }
  }

  private boolean isSuppressed() {
    for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
      Tree tree = path.getLeaf();
      if ((tree instanceof VariableTree || tree instanceof MethodTree || tree instanceof ClassTree)
          && Javac.suppressesWarnings(javac.element(path))) {
        return true;
      }
    }
    return false;
  }

  /** The coroutine around some code, and what lies between the two. */
  private record Place(@Nullable ExecutableElement coroutine, boolean inClosure, boolean inLock) {}

  private Place placeOf(TreePath start) {
    boolean inClosure = false;
    boolean inLock = false;
    for (TreePath path = start; path.getParentPath() != null; path = path.getParentPath()) {
      Tree parent = path.getParentPath().getLeaf();
      ExecutableElement coroutine = coroutineAt(path.getParentPath());
      if (coroutine != null) {
        return new Place(coroutine, inClosure, inLock);
      }
      inClosure |= parent instanceof LambdaExpressionTree || parent instanceof ClassTree;
      inLock |= parent instanceof SynchronizedTree lock && lock.getBlock() == path.getLeaf();
    }
    return new Place(null, inClosure, inLock);
  }

  private @Nullable ExecutableElement coroutineAt(TreePath path) {
    return path.getLeaf() instanceof MethodTree tree
            && !tree.getModifiers().getAnnotations().isEmpty()
            && javac.element(path) instanceof ExecutableElement method
            && SignatureCheck.isCoroutine(method)
        ? method
        : null;
  }
}
