package dev.coyield.processor.analyse;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moves through javac's trees, also those of a JDK that is newer than this source. */
public final class TreeWalk {
  private TreeWalk() {}

  /** Whether the code inside the tree runs apart from the method around it. */
  public static boolean isClosure(Tree tree) {
    return tree instanceof LambdaExpressionTree || tree instanceof ClassTree;
  }

  /** The expression inside any parentheses. */
  public static TreePath unwrap(TreePath path) {
    return path.getLeaf() instanceof ParenthesizedTree tree
        ? unwrap(new TreePath(path, tree.getExpression()))
        : path;
  }

  /** What the expression can evaluate to: itself, or the branches of a conditional or switch. */
  public static List<TreePath> branches(TreePath expression) {
    TreePath path = unwrap(expression);
    List<TreePath> inner = new ArrayList<>();
    if (path.getLeaf() instanceof ConditionalExpressionTree choice) {
      inner.add(new TreePath(path, choice.getTrueExpression()));
      inner.add(new TreePath(path, choice.getFalseExpression()));
    } else if (path.getLeaf() instanceof SwitchExpressionTree choice) {
      choice.getCases().forEach(arm -> addResults(new TreePath(path, arm), inner));
    } else {
      return List.of(path);
    }
    return inner.stream().flatMap(each -> branches(each).stream()).toList();
  }

  private static void addResults(TreePath arm, List<TreePath> results) {
    if (((CaseTree) arm.getLeaf()).getBody() instanceof ExpressionTree value) {
      results.add(new TreePath(arm, value));
      return;
    }
    walk(
        arm,
        path -> {
          if (path.getLeaf() instanceof YieldTree exit) {
            results.add(new TreePath(path, exit.getValue()));
          }
          return !(path.getLeaf() instanceof ExpressionTree);
        });
  }

  /** The trees directly under this one, also of kinds that are newer than Java 17. */
  public static List<TreePath> children(TreePath path) {
    List<TreePath> children = new ArrayList<>();
    if (path.getLeaf() instanceof CaseTree arm && Runtime.version().feature() == 17) {
      // This JDK's scanner skips the patterns of a case, which are a preview there.
      previewLabels(arm).stream()
          .filter(label -> !(label instanceof ExpressionTree))
          .forEach(label -> children.add(new TreePath(path, label)));
    }
    path.getLeaf()
        .accept(
            new TreeScanner<@Nullable Void, @Nullable Void>() {
              @Override
              public @Nullable Void scan(@Nullable Tree child, @Nullable Void unused) {
                if (child != null) {
                  children.add(new TreePath(path, child));
                }
                return null;
              }
            },
            null);
    return children;
  }

  /** Whether a child of a case is its guard. */
  public static boolean isGuard(TreePath child) {
    CaseTree arm = (CaseTree) child.getParentPath().getLeaf();
    return child.getLeaf() instanceof ExpressionTree
        && child.getLeaf() != arm.getBody()
        && arm.getExpressions().stream().noneMatch(label -> label == child.getLeaf());
  }

  private static List<Tree> previewLabels(CaseTree arm) {
    try {
      return ((List<?>) CaseTree.class.getMethod("getLabels").invoke(arm))
          .stream().map(Tree.class::cast).toList();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("JDK 17 has CaseTree.getLabels", e);
    }
  }

  /** Visits a tree from the top down, and goes below each node for which the visitor says so. */
  public static void walk(TreePath root, Predicate<TreePath> visitor) {
    Deque<TreePath> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      TreePath path = pending.pop();
      if (visitor.test(path)) {
        List<TreePath> children = children(path);
        for (int i = children.size() - 1; i >= 0; i--) {
          pending.push(children.get(i));
        }
      }
    }
  }

  /** Visits every node of a tree, from the top down. */
  public static void forEach(TreePath root, Consumer<TreePath> visitor) {
    walk(
        root,
        path -> {
          visitor.accept(path);
          return true;
        });
  }
}
