package dev.coyield.processor.save;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.ArrayList;
import java.util.List;

/**
 * The code around a suspension point that is under way while it is suspended, innermost first.
 *
 * @param expressions the whole expressions that it is part of. There are several only if it is in a
 *     statement of a switch expression
 * @param tries the statements in whose {@code finally} it lies
 */
record Surroundings(List<TreePath> expressions, List<TreePath> tries, boolean isInGuard) {
  static Surroundings of(TreePath point) {
    List<TreePath> expressions = new ArrayList<>();
    List<TreePath> tries = new ArrayList<>();
    boolean isInGuard = false;
    for (TreePath path = point;
        !(path.getLeaf() instanceof MethodTree || path.getLeaf() instanceof LambdaExpressionTree);
        path = path.getParentPath()) {
      Tree parent = path.getParentPath().getLeaf();
      if (path.getLeaf() instanceof ExpressionTree
          && (parent instanceof LambdaExpressionTree || !(parent instanceof ExpressionTree))) {
        expressions.add(TreeWalk.unwrap(path));
      } else if (parent instanceof TryTree attempt && attempt.getFinallyBlock() == path.getLeaf()) {
        tries.add(path.getParentPath());
      }
      isInGuard |= parent instanceof CaseTree && TreeWalk.isGuard(path);
    }
    return new Surroundings(expressions, tries, isInGuard);
  }

  /** The expressions, but for an assignment to a local, which reads as that local's declaration. */
  List<TreePath> values(Javac javac) {
    return expressions.stream()
        .map(
            path ->
                path.getLeaf() instanceof AssignmentTree store
                        && Locals.at(new TreePath(path, store.getVariable()), javac) != null
                    ? new TreePath(path, store.getExpression())
                    : path)
        .toList();
  }
}
