package dev.coyield.processor.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.tree.CoroutineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Checks that coroutines and markers stand where they may, and warns of likely mistakes. */
public final class PlacementCheck extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Javac javac;
  private final DroppedValues dropped;
  private final WaitCheck waits;
  private final SharedIterators iterators;
  private final Predicate<ExecutableElement> wasProcessed;
  private final List<Problem> problems = new ArrayList<>();

  private final Consumer<TreePath> onBlock;

  private PlacementCheck(
      Javac javac, Predicate<ExecutableElement> wasProcessed, Consumer<TreePath> onBlock) {
    this.onBlock = onBlock;
    this.javac = javac;
    this.dropped = new DroppedValues(javac);
    this.waits = new WaitCheck(javac);
    this.iterators = new SharedIterators(javac);
    this.wasProcessed = wasProcessed;
  }

  /** Checks a tree, and tells {@code onBlock} of each block in it. */
  public static List<Problem> run(
      TreePath root,
      Javac javac,
      Predicate<ExecutableElement> wasProcessed,
      Consumer<TreePath> onBlock) {
    PlacementCheck check = new PlacementCheck(javac, wasProcessed, onBlock);
    check.scan(root, null);
    return check.problems;
  }

  @Override
  public @Nullable Void visitMethod(MethodTree tree, @Nullable Void unused) {
    ExecutableElement method = Place.coroutineAt(getCurrentPath(), javac);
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
      warn(new OpenGenerators(javac).inCoroutine(method), tree);
    }
    problems.addAll(SaveableCheck.run(getCurrentPath(), javac));
    return super.visitMethod(tree, null);
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
    checkMarker();
    if (Blocks.takesABlock(getCurrentPath(), javac) && !tree.getArguments().isEmpty()) {
      Tree argument = tree.getArguments().get(tree.getArguments().size() - 1);
      TreePath function = TreeWalk.unwrap(new TreePath(getCurrentPath(), argument));
      String advice = new BlockResults(javac).check(function);
      boolean isFunction =
          function.getLeaf() instanceof LambdaExpressionTree
              || function.getLeaf() instanceof MemberReferenceTree;
      warn(advice == null && isFunction ? dropped.inFunction(function) : advice, argument);
    }
    return super.visitMethodInvocation(tree, null);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
    checkMarker();
    if (!isArgumentOfABlockCall()) {
      warn(dropped.inFunction(getCurrentPath()), tree);
    }
    return super.visitMemberReference(tree, null);
  }

  @Override
  public @Nullable Void visitLambdaExpression(LambdaExpressionTree tree, @Nullable Void unused) {
    if (!isArgumentOfABlockCall()) {
      warn(dropped.inFunction(getCurrentPath()), tree.getBody());
    }
    if (Blocks.isBlock(getCurrentPath(), javac)) {
      onBlock.accept(getCurrentPath());
    }
    return super.visitLambdaExpression(tree, null);
  }

  @Override
  public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree tree, @Nullable Void unused) {
    Place place = Place.of(getCurrentPath(), javac);
    if (place.routine() != null) {
      warn(iterators.inLoop(getCurrentPath()), tree);
    }
    if (!place.isInRoutine()) {
      warn(new OpenGenerators(javac).inPlainLoop(getCurrentPath()), tree);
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
    Place place = Place.of(getCurrentPath(), javac);
    if (place.isInRoutine() && Marker.handsOver(getCurrentPath(), javac)) {
      if (place.inLock()) {
        problems.add(
            Problem.error(
                tree,
                "Returning another routine or generator runs it here, and a coroutine cannot suspend"
                    + " inside synchronized. Keep it in a variable, and return that after the block."));
      } else {
        warn(new HeldLocks(javac).at(getCurrentPath()), tree);
      }
    }
    return super.visitReturn(tree, null);
  }

  /** {@link BlockResults} has better advice for such a function. */
  private boolean isArgumentOfABlockCall() {
    TreePath user = getCurrentPath().getParentPath();
    while (user.getLeaf() instanceof ParenthesizedTree) {
      user = user.getParentPath();
    }
    return Blocks.takesABlock(user, javac);
  }

  private void checkMarker() {
    TreePath path = getCurrentPath();
    Marker marker = Marker.at(path, javac);
    if (marker == null || marker == Marker.RESULT) {
      return;
    }
    Place place = Place.of(path, javac);
    String error;
    if (place.routine() == null) {
      error =
          marker.display()
              + " only works in a coroutine. Annotate this method with @Coroutine, or write the code"
              + " as a lambda directly inside Co.routine(...) or launch(...).";
    } else if (place.inClosure() || path.getLeaf() instanceof MemberReferenceTree) {
      error =
          marker.display()
              + " cannot be used in a lambda, a method reference or a local class, because that"
              + " code runs outside the coroutine. Use a loop, or make it a routine of its own with"
              + " Co.routine(() -> ...).";
    } else if (place.inLock() && marker.suspends()) {
      error =
          marker.display()
              + " cannot be used inside synchronized, because a suspended coroutine cannot hold a"
              + " lock. Move it out of the block.";
    } else {
      error = misuse(marker, path, place);
    }
    if (error != null) {
      problems.add(Problem.error(path.getLeaf(), error));
    }
  }

  private @Nullable String misuse(Marker marker, TreePath path, Place place) {
    CoroutineKind kind = place.kind(javac);
    String error = MarkerUse.objection(marker, path, kind, place.element(javac), javac);
    if (error != null) {
      return error;
    }
    boolean hasOperand = !((MethodInvocationTree) path.getLeaf()).getArguments().isEmpty();
    if (hasOperand && marker == Marker.YIELD_ALL) {
      warn(iterators.inSource(Marker.operandOf(path)), path.getLeaf());
    } else if (hasOperand && marker == Marker.YIELD && kind.waits()) {
      warn(waits.check(Marker.operandOf(path)), path.getLeaf());
    }
    if (marker.suspends()) {
      warn(new HeldLocks(javac).at(path), path.getLeaf());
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
}
