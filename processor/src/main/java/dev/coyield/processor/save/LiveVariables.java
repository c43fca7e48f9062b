package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Constants;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * Finds the variables that the user's code may read after each suspension point, before it assigns
 * them again. It walks the source backwards: each method takes what is live after a tree, and
 * returns what is live before it.
 *
 * <pre>{@code
 * int gold = 7, gems = 0;
 * Co.yield();                          →  gold
 * if (rich) gems = 9; else gems = 1;
 * Co.yield();                          →  gold, gems
 * pay(gold, gems);
 * }</pre>
 *
 * <p>It follows the same paths as Java's rules of definite assignment, so a live variable has a
 * value. A point may also go on by throwing, and by returning when it is stopped.
 */
final class LiveVariables {
  private static final String RETURN = "return";
  private static final String THROW = "throw";

  private final Javac javac;
  private final Constants constants;
  private final Set<Tree> points;
  private final VariableSet none = VariableSet.empty();
  private final IdentityHashMap<Tree, VariableSet> liveAfter = new IdentityHashMap<>();
  private final IdentityHashMap<Tree, VariableSet> liveAtExit = new IdentityHashMap<>();

  /** What is live where each jump goes, by its text, such as {@code continue rows}. */
  private Map<String, VariableSet> jumps = Map.of(RETURN, none, THROW, none);

  /** False while a tree is walked only to learn what is live before it. */
  private boolean isRecording = true;

  private final VariableSet atStart;

  LiveVariables(TreePath code, Set<Tree> points, Javac javac) {
    this.javac = javac;
    this.constants = new Constants(javac);
    this.points = points;
    this.atStart = before(code, none);
  }

  List<Element> atStart() {
    return atStart.elements();
  }

  List<Element> after(Tree point) {
    return requireNonNull(liveAfter.get(point)).elements();
  }

  /** What is live while the loop over a {@code Co.each} closes, on any way out. */
  List<Element> whileClosing(Tree point) {
    VariableSet live = liveAtExit.get(point);
    return live == null ? after(point) : live.elements();
  }

  private VariableSet before(TreePath parent, @Nullable Tree child, VariableSet after) {
    return child == null ? after : before(new TreePath(parent, child), after);
  }

  private VariableSet beforeAll(TreePath parent, List<? extends Tree> trees, VariableSet after) {
    VariableSet live = after;
    for (int i = trees.size() - 1; i >= 0; i--) {
      live = before(parent, trees.get(i), live);
    }
    return live;
  }

  private VariableSet before(TreePath path, VariableSet following) {
    Tree tree = path.getLeaf();
    VariableSet after =
        switch (tree.getKind()) {
          case RETURN -> jump(RETURN, null);
          case THROW -> jump(THROW, null);
          case YIELD -> jump("yield", null);
          case BREAK -> jump("break", ((BreakTree) tree).getLabel());
          case CONTINUE -> jump("continue", ((ContinueTree) tree).getLabel());
          default -> following;
        };
    if (points.contains(tree)) {
      after = after.and(jump(RETURN, null)).and(jump(THROW, null));
      if (isRecording) {
        liveAfter.put(tree, after);
      }
    }
    return switch (tree.getKind()) {
      case IDENTIFIER -> after.with(localAt(path));
      case LAMBDA_EXPRESSION -> after.withAll(Locals.freeIn(path, javac));
      case VARIABLE ->
          before(path, ((VariableTree) tree).getInitializer(), after.without(javac.element(path)));
      case ASSIGNMENT -> assignment(path, (AssignmentTree) tree, after);
      case CONDITIONAL_AND, CONDITIONAL_OR -> test(path, after, after);
      case CONDITIONAL_EXPRESSION -> choice(path, (ConditionalExpressionTree) tree, after, after);
      case IF -> branch(path, (IfTree) tree, after);
      case ASSERT -> assertion(path, (AssertTree) tree, after);
      case LABELED_STATEMENT -> labelled(path, (LabeledStatementTree) tree, after);
      case WHILE_LOOP, DO_WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP -> loop(path, after);
      case SWITCH ->
          cases(path, ((SwitchTree) tree).getExpression(), ((SwitchTree) tree).getCases(), after);
      case SWITCH_EXPRESSION -> {
        SwitchExpressionTree choice = (SwitchExpressionTree) tree;
        yield cases(path, choice.getExpression(), choice.getCases(), after);
      }
      case TRY -> attempt(path, (TryTree) tree, after);
      default -> {
        VariableSet rest =
            tree instanceof CompoundAssignmentTree update
                ? after.without(localAt(new TreePath(path, update.getVariable())))
                : after;
        yield beforeAll(
            path, TreeWalk.children(path).stream().map(TreePath::getLeaf).toList(), rest);
      }
    };
  }

  private @Nullable Element localAt(TreePath path) {
    return Locals.at(TreeWalk.unwrap(path), javac);
  }

  private VariableSet assignment(TreePath path, AssignmentTree tree, VariableSet after) {
    Element local = localAt(new TreePath(path, tree.getVariable()));
    VariableSet live = before(path, tree.getExpression(), after.without(local));
    return local == null ? before(path, tree.getVariable(), live) : live;
  }

  /** What is live before a condition, given what is live where it leads. */
  private VariableSet test(TreePath path, VariableSet ifTrue, VariableSet ifFalse) {
    Tree tree = path.getLeaf();
    if (tree instanceof ParenthesizedTree inner) {
      return test(path, inner.getExpression(), ifTrue, ifFalse);
    } else if (tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
      return test(path, ((UnaryTree) tree).getExpression(), ifFalse, ifTrue);
    } else if (tree instanceof BinaryTree both && tree.getKind() == Tree.Kind.CONDITIONAL_AND) {
      VariableSet right = test(path, both.getRightOperand(), ifTrue, ifFalse);
      return test(path, both.getLeftOperand(), right, ifFalse);
    } else if (tree instanceof BinaryTree either && tree.getKind() == Tree.Kind.CONDITIONAL_OR) {
      VariableSet right = test(path, either.getRightOperand(), ifTrue, ifFalse);
      return test(path, either.getLeftOperand(), ifTrue, right);
    } else if (tree instanceof ConditionalExpressionTree choice) {
      return choice(path, choice, ifTrue, ifFalse);
    } else if (javac.type(path).getKind() == TypeKind.BOOLEAN
        && constants.valueOf(path) instanceof Boolean constant) {
      return constant ? ifTrue : ifFalse;
    }
    return before(path, ifTrue.and(ifFalse));
  }

  private VariableSet test(
      TreePath parent, @Nullable Tree condition, VariableSet ifTrue, VariableSet ifFalse) {
    return condition == null ? ifTrue : test(new TreePath(parent, condition), ifTrue, ifFalse);
  }

  private VariableSet choice(
      TreePath path, ConditionalExpressionTree tree, VariableSet ifTrue, VariableSet ifFalse) {
    return test(
        path,
        tree.getCondition(),
        test(path, tree.getTrueExpression(), ifTrue, ifFalse),
        test(path, tree.getFalseExpression(), ifTrue, ifFalse));
  }

  private VariableSet branch(TreePath path, IfTree tree, VariableSet after) {
    return test(
        path,
        tree.getCondition(),
        before(path, tree.getThenStatement(), after),
        before(path, tree.getElseStatement(), after));
  }

  private VariableSet assertion(TreePath path, AssertTree tree, VariableSet after) {
    VariableSet failing = before(path, tree.getDetail(), jump(THROW, null));
    return after.and(test(path, tree.getCondition(), after, failing));
  }

  private VariableSet labelled(TreePath path, LabeledStatementTree tree, VariableSet after) {
    return withJumps(
        Map.of("break " + tree.getLabel(), after), () -> before(path, tree.getStatement(), after));
  }

  /** One round finds all that is live at a loop's head, and a second passes that on to its body. */
  private VariableSet loop(TreePath path, VariableSet after) {
    VariableSet head = quietly(() -> round(path, none, after));
    if (isRecording) {
      head = round(path, head, after);
    }
    if (path.getLeaf() instanceof ForLoopTree loop) {
      return beforeAll(path, loop.getInitializer(), head);
    } else if (path.getLeaf() instanceof EnhancedForLoopTree loop) {
      TreePath source = TreeWalk.unwrap(new TreePath(path, loop.getExpression()));
      if (isRecording && points.contains(source.getLeaf())) {
        liveAtExit.put(source.getLeaf(), jumps.values().stream().reduce(after, VariableSet::and));
      }
      return before(source, head);
    }
    return head;
  }

  private VariableSet round(TreePath path, VariableSet head, VariableSet after) {
    Tree tree = path.getLeaf();
    if (tree instanceof WhileLoopTree loop) {
      return test(path, loop.getCondition(), body(path, loop.getStatement(), head, after), after);
    } else if (tree instanceof DoWhileLoopTree loop) {
      return body(path, loop.getStatement(), test(path, loop.getCondition(), head, after), after);
    } else if (tree instanceof ForLoopTree loop) {
      VariableSet next = beforeAll(path, loop.getUpdate(), head);
      return test(path, loop.getCondition(), body(path, loop.getStatement(), next, after), after);
    }
    EnhancedForLoopTree loop = (EnhancedForLoopTree) tree;
    return after.and(
        before(path, loop.getVariable(), body(path, loop.getStatement(), head, after)));
  }

  private VariableSet body(TreePath loop, Tree body, VariableSet next, VariableSet after) {
    Map<String, VariableSet> own = new HashMap<>(Map.of("break", after, "continue", next));
    for (TreePath path = loop.getParentPath();
        path.getLeaf() instanceof LabeledStatementTree labelled;
        path = path.getParentPath()) {
      own.put("continue " + labelled.getLabel(), next);
    }
    return withJumps(own, () -> before(loop, body, next));
  }

  private VariableSet cases(
      TreePath path, Tree selector, List<? extends CaseTree> cases, VariableSet after) {
    boolean isValue = path.getLeaf() instanceof ExpressionTree;
    boolean coversAll = isValue || cases.stream().anyMatch(LiveVariables::needsCoverage);
    VariableSet unmatched = coversAll ? none : after;
    VariableSet next = after;
    for (int i = cases.size() - 1; i >= 0; i--) {
      CaseTree tree = cases.get(i);
      TreePath arm = new TreePath(path, tree);
      VariableSet fallsInto = next;
      next =
          withJumps(
              Map.of(isValue ? "yield" : "break", after),
              () ->
                  tree.getCaseKind() == CaseTree.CaseKind.RULE
                      ? before(arm, tree.getBody(), after)
                      : beforeAll(arm, tree.getStatements(), fallsInto));
      unmatched = unmatched.and(match(arm, next, unmatched));
    }
    return before(path, selector, unmatched);
  }

  /** A switch with a default, a pattern or {@code null} always takes one of its cases. */
  private static boolean needsCoverage(CaseTree arm) {
    return arm.getExpressions().isEmpty()
        || arm.getExpressions().get(0).getKind() == Tree.Kind.NULL_LITERAL;
  }

  /** What is live before the labels and the guard of a case. */
  private VariableSet match(TreePath arm, VariableSet matched, VariableSet unmatched) {
    CaseTree tree = (CaseTree) arm.getLeaf();
    List<TreePath> head = TreeWalk.children(arm);
    int size = head.size() - (tree.getBody() != null ? 1 : tree.getStatements().size());
    VariableSet live = matched;
    for (int i = size - 1; i >= 0; i--) {
      TreePath part = head.get(i);
      live = TreeWalk.isGuard(part) ? test(part, live, unmatched) : before(part, live);
    }
    return live;
  }

  private VariableSet attempt(TreePath path, TryTree tree, VariableSet after) {
    Tree finalizer = tree.getFinallyBlock();
    if (finalizer == null) {
      return handled(path, tree, after);
    }
    // Each way out runs the finally block, which reads some variables and assigns others.
    VariableSet ahead = jumps.values().stream().reduce(after, VariableSet::and);
    VariableSet read = quietly(() -> before(path, finalizer, none));
    VariableSet kept = before(path, finalizer, ahead);
    return through(live -> read.and(live.within(kept)), after, end -> handled(path, tree, end));
  }

  private VariableSet handled(TreePath path, TryTree tree, VariableSet after) {
    VariableSet thrown = jump(THROW, null);
    for (CatchTree clause : tree.getCatches()) {
      thrown = thrown.and(before(path, clause, after));
    }
    return withJumps(
        Map.of(THROW, thrown), () -> withResources(path, tree, 0, after).and(jump(THROW, null)));
  }

  private VariableSet withResources(TreePath path, TryTree tree, int index, VariableSet after) {
    if (index == tree.getResources().size()) {
      return before(path, tree.getBlock(), after);
    }
    TreePath resource = new TreePath(path, tree.getResources().get(index));
    Element closed = resource.getLeaf() instanceof VariableTree ? javac.element(resource) : null;
    return before(
        resource,
        through(
            live -> live.with(closed), after, end -> withResources(path, tree, index + 1, end)));
  }

  /** Walks a region in which every way out passes through some clean-up. */
  private VariableSet through(
      UnaryOperator<VariableSet> cleanUp, VariableSet after, UnaryOperator<VariableSet> region) {
    Map<String, VariableSet> exits = new HashMap<>(jumps);
    exits.replaceAll((jump, live) -> cleanUp.apply(live));
    return withJumps(exits, () -> region.apply(cleanUp.apply(after)).and(jump(THROW, null)));
  }

  private VariableSet jump(String keyword, @Nullable Name label) {
    return requireNonNull(jumps.get(label == null ? keyword : keyword + " " + label));
  }

  private VariableSet withJumps(Map<String, VariableSet> more, Supplier<VariableSet> walk) {
    Map<String, VariableSet> outer = jumps;
    jumps = new HashMap<>(outer);
    jumps.putAll(more);
    VariableSet live = walk.get();
    jumps = outer;
    return live;
  }

  private VariableSet quietly(Supplier<VariableSet> walk) {
    boolean outer = isRecording;
    isRecording = false;
    VariableSet live = walk.get();
    isRecording = outer;
    return live;
  }
}
