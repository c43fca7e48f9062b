package dev.coyield.processor.read;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Constants;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.tree.Stmt;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** Where the user's jumps go, and whether their statements can complete normally (JLS 14.22). */
final class Flow {
  private final Javac javac;
  private final Constants constants;
  private final IdentityHashMap<Tree, Boolean> completing = new IdentityHashMap<>();

  /**
   * The way of a jump.
   *
   * @param target the statement, switch expression, method or lambda that it leaves or continues
   * @param left the trees that it leaves before that, from itself outwards
   */
  record Route(Tree target, List<TreePath> left) {}

  Flow(Javac javac) {
    this.javac = javac;
    this.constants = new Constants(javac);
  }

  static boolean isJump(Tree tree) {
    return tree instanceof BreakTree
        || tree instanceof ContinueTree
        || tree instanceof YieldTree
        || tree instanceof ReturnTree;
  }

  static boolean isLoop(Tree tree) {
    return tree instanceof WhileLoopTree
        || tree instanceof DoWhileLoopTree
        || tree instanceof ForLoopTree
        || tree instanceof EnhancedForLoopTree;
  }

  /** The statement without its labels. */
  static TreePath unlabelled(TreePath statement) {
    return statement.getLeaf() instanceof LabeledStatementTree labelled
        ? unlabelled(new TreePath(statement, labelled.getStatement()))
        : statement;
  }

  /** Whether the tree is a loop whose condition binds names when it is false (JLS 6.3.1). */
  static boolean bindsOnExit(Tree tree) {
    return switch (tree.getKind()) {
      case WHILE_LOOP -> binds(((WhileLoopTree) tree).getCondition(), false);
      case DO_WHILE_LOOP -> binds(((DoWhileLoopTree) tree).getCondition(), false);
      case FOR_LOOP -> binds(((ForLoopTree) tree).getCondition(), false);
      default -> false;
    };
  }

  private static boolean binds(@Nullable Tree condition, boolean outcome) {
    if (condition instanceof ParenthesizedTree inner) {
      return binds(inner.getExpression(), outcome);
    } else if (condition instanceof UnaryTree not) {
      return binds(not.getExpression(), !outcome);
    } else if (condition instanceof BinaryTree both) {
      return both.getKind() == (outcome ? Tree.Kind.CONDITIONAL_AND : Tree.Kind.CONDITIONAL_OR)
          && (binds(both.getLeftOperand(), outcome) || binds(both.getRightOperand(), outcome));
    }
    return outcome && condition instanceof InstanceOfTree test && test.getPattern() != null;
  }

  static Route route(TreePath jump) {
    List<TreePath> left = new ArrayList<>();
    TreePath path = jump;
    while (!isTarget(path, jump.getLeaf())) {
      left.add(path);
      path = path.getParentPath();
    }
    return new Route(path.getLeaf(), left);
  }

  private static boolean isTarget(TreePath path, Tree jump) {
    Tree tree = path.getLeaf();
    if (jump instanceof BreakTree leave) {
      return leave.getLabel() == null
          ? isLoop(tree) || tree instanceof SwitchTree
          : tree instanceof LabeledStatementTree labelled
              && labelled.getLabel().contentEquals(leave.getLabel());
    } else if (jump instanceof ContinueTree again) {
      return isLoop(tree) && (again.getLabel() == null || hasLabel(path, again.getLabel()));
    }
    return jump instanceof YieldTree
        ? tree instanceof SwitchExpressionTree
        : tree instanceof MethodTree || tree instanceof LambdaExpressionTree;
  }

  private static boolean hasLabel(TreePath statement, Name label) {
    return statement.getParentPath().getLeaf() instanceof LabeledStatementTree labelled
        && (labelled.getLabel().contentEquals(label) || hasLabel(statement.getParentPath(), label));
  }

  /** Whether one of the chosen try statements has a finally that ends the jump on its way. */
  boolean isBlocked(Route route, Predicate<Tree> chosen) {
    return route.left().stream()
        .anyMatch(
            path ->
                path.getParentPath().getLeaf() instanceof TryTree attempt
                    && chosen.test(attempt)
                    && attempt.getFinallyBlock() != null
                    && attempt.getFinallyBlock() != path.getLeaf()
                    && !completes(path.getParentPath(), attempt.getFinallyBlock()));
  }

  /**
   * Whether the jump leaves a try, which could call it off, and then a finally.
   *
   * @param closes tells the loops that count as a try
   */
  static boolean mayBeCancelled(Route route, Predicate<TreePath> closes) {
    boolean leftTry = false;
    for (TreePath path : route.left()) {
      leftTry |= closes.test(path);
      if (path.getParentPath().getLeaf() instanceof TryTree attempt) {
        boolean isFinalizer = attempt.getFinallyBlock() == path.getLeaf();
        if (isFinalizer && leftTry) {
          return true;
        }
        leftTry |= !isFinalizer;
      }
    }
    return false;
  }

  boolean completes(TreePath statement) {
    Boolean known = completing.get(statement.getLeaf());
    if (known == null) {
      known = decide(statement);
      completing.put(statement.getLeaf(), known);
    }
    return known;
  }

  private boolean completes(TreePath parent, Tree child) {
    return completes(new TreePath(parent, child));
  }

  private boolean decide(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof BlockTree block) {
      return lastCompletes(path, block.getStatements());
    } else if (tree instanceof IfTree choice) {
      return choice.getElseStatement() == null
          || completes(path, choice.getThenStatement())
          || completes(path, choice.getElseStatement());
    } else if (tree instanceof WhileLoopTree loop) {
      return !isTrue(path, loop.getCondition()) || isAimedAt(path, BreakTree.class);
    } else if (tree instanceof ForLoopTree loop) {
      return !isTrue(path, loop.getCondition()) || isAimedAt(path, BreakTree.class);
    } else if (tree instanceof DoWhileLoopTree loop) {
      boolean reachesTest =
          completes(path, loop.getStatement()) || isAimedAt(path, ContinueTree.class);
      return (reachesTest && !isTrue(path, loop.getCondition()))
          || isAimedAt(path, BreakTree.class);
    } else if (tree instanceof LabeledStatementTree labelled) {
      return completes(path, labelled.getStatement()) || isAimedAt(path, BreakTree.class);
    } else if (tree instanceof SynchronizedTree lock) {
      return completes(path, lock.getBlock());
    } else if (tree instanceof TryTree attempt) {
      return (completes(path, attempt.getBlock())
              || attempt.getCatches().stream()
                  .anyMatch(each -> completes(new TreePath(path, each), each.getBlock())))
          && (attempt.getFinallyBlock() == null || completes(path, attempt.getFinallyBlock()));
    } else if (tree instanceof SwitchTree choice) {
      return switchCompletes(path, choice);
    }
    return !isJump(tree) && !(tree instanceof ThrowTree);
  }

  private boolean switchCompletes(TreePath path, SwitchTree choice) {
    if (Cases.matching(path, new TreePath(path, choice.getExpression()), javac)
        == Stmt.Matching.CONSTANTS) {
      return true;
    }
    boolean fallsOut = false;
    for (TreePath arm : Cases.of(path)) {
      CaseTree tree = (CaseTree) arm.getLeaf();
      fallsOut =
          tree.getCaseKind() == CaseTree.CaseKind.RULE
              ? fallsOut || completes(arm, tree.getBody())
              : lastCompletes(arm, tree.getStatements());
    }
    return fallsOut || isAimedAt(path, BreakTree.class);
  }

  private boolean lastCompletes(TreePath parent, List<? extends StatementTree> statements) {
    return statements.isEmpty() || completes(parent, statements.get(statements.size() - 1));
  }

  /** Whether a loop's condition is missing or the constant {@code true}. */
  boolean isTrue(TreePath loop, @Nullable Tree condition) {
    return condition == null || constants.isTrue(new TreePath(loop, condition));
  }

  private boolean isAimedAt(TreePath statement, Class<? extends Tree> kind) {
    List<TreePath> jumps = new ArrayList<>();
    TreeWalk.walk(
        statement,
        path -> {
          if (kind.isInstance(path.getLeaf())) {
            jumps.add(path);
          }
          return !(path.getLeaf() instanceof ExpressionTree || path.getLeaf() instanceof ClassTree);
        });
    return jumps.stream()
        .map(Flow::route)
        .anyMatch(
            route -> route.target() == statement.getLeaf() && !isBlocked(route, attempt -> true));
  }
}
