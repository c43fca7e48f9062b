package dev.coyield.processor.save;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Tells whether some code can run before a point. Where it is in doubt, it says yes. */
final class Order {
  private static final Set<Tree.Kind> LOOPS =
      Set.of(
          Tree.Kind.WHILE_LOOP,
          Tree.Kind.DO_WHILE_LOOP,
          Tree.Kind.FOR_LOOP,
          Tree.Kind.ENHANCED_FOR_LOOP);

  private final Body body;
  private final Tree root;

  Order(Body body) {
    this.body = body;
    this.root = body.method().path().getLeaf();
  }

  /** Whether the code can run after the declaration, and before the point. */
  boolean canRunBetween(TreePath declaration, TreePath code, TreePath point) {
    int site = body.end(point.getLeaf());
    TreePath path = outsideLambdas(code);
    boolean isEarlier = body.end(path.getLeaf()) <= site;
    boolean hasLeft = false;
    for (; path.getLeaf() != root; path = path.getParentPath()) {
      Tree tree = path.getLeaf();
      TreePath around = path.getParentPath();
      if (!holds(tree, site)) {
        hasLeft |= alwaysLeaves(path);
        isEarlier &= !(isOneOfSeveralArms(path) && holds(around.getLeaf(), site));
      }
      hasLeft &= !(around.getLeaf() instanceof TryTree);
      if (holds(tree, site) && (hasLeft || isEarlier)) {
        return !hasLeft || isInATry(path);
      } else if (holds(tree, site) && repeats(tree, declaration)) {
        return true;
      }
    }
    return false;
  }

  /** A lambda's body can run at any time once the lambda has been made. */
  private TreePath outsideLambdas(TreePath code) {
    TreePath outermost = code;
    for (TreePath path = code; path.getLeaf() != root; path = path.getParentPath()) {
      outermost = path.getLeaf() instanceof LambdaExpressionTree ? path : outermost;
    }
    return outermost;
  }

  private boolean holds(Tree tree, int site) {
    return body.start(tree) < site && site <= body.end(tree);
  }

  /** A variable that the loop's body declares is a new one in each round. */
  private boolean repeats(Tree tree, TreePath declaration) {
    return LOOPS.contains(tree.getKind())
        && (declaration.getParentPath().getLeaf() == tree
            || !holds(tree, body.end(declaration.getLeaf())));
  }

  private static boolean isOneOfSeveralArms(TreePath path) {
    Tree tree = path.getLeaf();
    Tree parent = path.getParentPath().getLeaf();
    return (parent instanceof IfTree choice && tree == choice.getThenStatement())
        || (parent instanceof ConditionalExpressionTree value && tree == value.getTrueExpression())
        || (tree instanceof CaseTree arm && arm.getCaseKind() == CaseTree.CaseKind.RULE);
  }

  /** A {@code catch} or a {@code finally} can lead back to the point. */
  private boolean isInATry(TreePath code) {
    for (TreePath path = code; path.getLeaf() != root; path = path.getParentPath()) {
      if (path.getLeaf() instanceof TryTree) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is a block that ends the method, unless something catches an exception. */
  private static boolean alwaysLeaves(TreePath path) {
    if (!(path.getLeaf() instanceof BlockTree block) || block.getStatements().isEmpty()) {
      return false;
    }
    StatementTree last = block.getStatements().get(block.getStatements().size() - 1);
    List<Tree> jumps = new ArrayList<>();
    if (last instanceof ReturnTree || last instanceof ThrowTree) {
      TreeWalk.forEach(
          path,
          each -> {
            Tree tree = each.getLeaf();
            if (tree instanceof BreakTree
                || tree instanceof ContinueTree
                || tree instanceof YieldTree) {
              jumps.add(tree);
            }
          });
      return jumps.isEmpty();
    }
    return false;
  }
}
