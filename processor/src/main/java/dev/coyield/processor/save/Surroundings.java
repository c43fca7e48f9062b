package dev.coyield.processor.save;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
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
record Surroundings(List<Tree> expressions, List<TryTree> tries, boolean isInGuard) {
  static Surroundings of(TreePath point) {
    List<Tree> expressions = new ArrayList<>();
    List<TryTree> tries = new ArrayList<>();
    boolean isInGuard = false;
    for (TreePath path = point;
        !(path.getLeaf() instanceof MethodTree);
        path = path.getParentPath()) {
      Tree parent = path.getParentPath().getLeaf();
      if (path.getLeaf() instanceof ExpressionTree && !(parent instanceof ExpressionTree)) {
        expressions.add(TreeWalk.unwrap(path).getLeaf());
      } else if (parent instanceof TryTree attempt && attempt.getFinallyBlock() == path.getLeaf()) {
        tries.add(attempt);
      }
      isInGuard |= parent instanceof CaseTree && TreeWalk.isGuard(path);
    }
    return new Surroundings(expressions, tries, isInGuard);
  }
}
