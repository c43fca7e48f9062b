package dev.coyield.processor.save;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.lang.model.element.Name;

/**
 * Says which labels name a point or a lambda in saved games. A label counts on a statement that has
 * one point of its own, and for a lambda also on one that holds no point.
 *
 * <pre>{@code
 * luck: if (Co.await(roll()) > 3) { Co.yield(); }     names the await
 * both: f(Co.await(a), Co.await(b));                  names nothing, and gets a warning
 * }</pre>
 */
final class Labels {
  private final Tree root;
  private final Map<Tree, Integer> ownPoints = new HashMap<>();
  private final Set<Tree> holdingPoints = new HashSet<>();
  private final Map<Tree, TreePath> labelled = new LinkedHashMap<>();
  private final Map<String, Set<Tree>> pointsNamed = new HashMap<>();
  private final Map<String, Set<Tree>> lambdasNamed = new HashMap<>();

  /** The root is the method or the block. Blocks inside it count as lambdas. */
  Labels(Tree root, Collection<TreePath> points, Collection<TreePath> lambdas) {
    this.root = root;
    for (TreePath point : points) {
      ownPoints.merge(statementOf(point).getLeaf(), 1, Integer::sum);
      for (TreePath path = point;
          path.getLeaf() != root && holdingPoints.add(path.getLeaf());
          path = path.getParentPath()) {
        if (path.getLeaf() instanceof LabeledStatementTree) {
          labelled.put(path.getLeaf(), path);
        }
      }
    }
    points.forEach(point -> count(point, pointsNamed));
    lambdas.forEach(lambda -> count(lambda, lambdasNamed));
  }

  private void count(TreePath site, Map<String, Set<Tree>> named) {
    for (String label : labelsOn(site)) {
      named.computeIfAbsent(label, key -> new HashSet<>()).add(statementOf(site).getLeaf());
    }
  }

  /** The labels that name a point or a lambda, innermost first. */
  List<String> of(TreePath site) {
    Map<String, Set<Tree>> named =
        SavedLambdas.isLambda(site.getLeaf()) ? lambdasNamed : pointsNamed;
    return labelsOn(site).stream().filter(label -> isUnique(label, named)).toList();
  }

  private static boolean isUnique(String label, Map<String, Set<Tree>> named) {
    return named.getOrDefault(label, Set.of()).size() == 1;
  }

  private List<String> labelsOn(TreePath site) {
    TreePath statement = statementOf(site);
    List<String> labels = new ArrayList<>();
    if (hasOnePoint(statement.getLeaf()) || !holdingPoints.contains(statement.getLeaf())) {
      for (TreePath path = statement.getParentPath();
          path.getLeaf() instanceof LabeledStatementTree label;
          path = path.getParentPath()) {
        labels.add(label.getLabel().toString());
      }
    }
    return labels;
  }

  private boolean hasOnePoint(Tree statement) {
    return ownPoints.getOrDefault(statement, 0) == 1;
  }

  /** Warns of each label that seems to name a point, and does not. */
  void check(BiConsumer<Tree, String> warnings) {
    for (TreePath path : labelled.values()) {
      LabeledStatementTree tree = (LabeledStatementTree) path.getLeaf();
      StatementTree statement = tree;
      while (statement instanceof LabeledStatementTree inner) {
        statement = inner.getStatement();
      }
      String label = tree.getLabel().toString();
      String start = "Saved games cannot find a suspension point by the label '" + label + "', as ";
      if (!hasOnePoint(statement) && !isJumpedTo(path, tree.getLabel())) {
        warnings.accept(
            tree,
            start
                + "its statement has not exactly one of its own. Put it on a statement that has"
                + " one, or remove it.");
      } else if (!isUnique(label, pointsNamed) && !isJumpedTo(path, tree.getLabel())) {
        warnings.accept(tree, start + "this method uses it twice. Rename one of the two.");
      }
    }
  }

  private static boolean isJumpedTo(TreePath statement, Name label) {
    List<Tree> jumps = new ArrayList<>();
    TreeWalk.walk(
        statement,
        path -> {
          Tree tree = path.getLeaf();
          if ((tree instanceof BreakTree exit && label.equals(exit.getLabel()))
              || (tree instanceof ContinueTree next && label.equals(next.getLabel()))) {
            jumps.add(tree);
          }
          return jumps.isEmpty() && !(tree instanceof LambdaExpressionTree);
        });
    return !jumps.isEmpty();
  }

  /** The innermost statement around a site that is in no lambda and is no part of a head. */
  private TreePath statementOf(TreePath site) {
    TreePath found = site;
    for (TreePath path = site; path.getLeaf() != root; path = path.getParentPath()) {
      if (!isStatement(found) || path.getLeaf() instanceof LambdaExpressionTree) {
        found = path;
      }
    }
    return found;
  }

  private static boolean isStatement(TreePath path) {
    Tree tree = path.getLeaf();
    Tree parent = path.getParentPath().getLeaf();
    return tree instanceof StatementTree
        && !(parent instanceof ForLoopTree loop && tree != loop.getStatement())
        && !(parent instanceof TryTree && tree instanceof VariableTree);
  }
}
