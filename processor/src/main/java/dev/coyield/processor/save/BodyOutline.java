package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.ScratchSource;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.save.Wording.Phrase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Lists a body's statements and heads in source order, each with the arm in which it lies. A point
 * that is only part of a statement follows it, in the arm {@code head}. The runtime's {@code
 * Pairing} compares two such outlines.
 *
 * <pre>{@code
 * pay(5);                        0  pay(5)
 * if (Co.await(roll()) > 3) {    1  if (await(roll()) > 3)
 *                                2  await(roll())            in 1, arm head
 *   Co.yield();                  3  yield()                  in 1, arm then
 * }
 * }</pre>
 */
final class BodyOutline {
  private static final int NONE = -1;
  private static final String HEAD = "head";

  /** A variable, and the first and the last statement at which it is in scope. */
  record Declaration(TreePath path, int first, int last) {}

  private record Arm(int parent, String name) {}

  private final Body body;
  private final Wording wording;
  private final Set<Tree> points;
  private final List<Row> rows = new ArrayList<>();
  private final IdentityHashMap<Tree, Integer> numbers = new IdentityHashMap<>();
  private final IdentityHashMap<Tree, Integer> firstPoints = new IdentityHashMap<>();
  private final IdentityHashMap<Tree, String> lambdaPlaces = new IdentityHashMap<>();
  private final List<Declaration> declarations = new ArrayList<>();

  /** The numbers of the declarations that are in scope, outermost first. */
  private final List<Integer> inScope = new ArrayList<>();

  BodyOutline(Body body, Wording wording, Set<Tree> points) {
    this.body = body;
    this.wording = wording;
    this.points = points;
    TreePath path = body.method().path();
    if (path.getLeaf() instanceof MethodTree method) {
      method.getParameters().forEach(each -> declare(new TreePath(path, each), 0));
    }
    statement(body.method().code(), new Arm(NONE, ""));
    endScopes(0);
  }

  List<Row> rows() {
    return rows;
  }

  /** The parameters, and the locals outside lambdas. */
  List<Declaration> declarations() {
    return declarations;
  }

  /** The number of a point, of a statement, or of the statement that holds a lambda. */
  int numberOf(Tree tree) {
    return requireNonNull(numbers.get(tree));
  }

  /** A statement's only point has its number here, so that one label claims its lambdas too. */
  int claimNumberOf(Tree site) {
    return firstPoints.getOrDefault(site, numberOf(site));
  }

  /** Tells a lambda from the others of its statement. */
  String placeOf(Tree lambda) {
    return requireNonNull(lambdaPlaces.get(lambda));
  }

  /** Says which parts a {@code for} has, as its children alone do not. */
  static String keywordOf(ForLoopTree loop) {
    return "for " + loop.getInitializer().size() + (loop.getCondition() == null ? "" : " test");
  }

  private void statement(TreePath path, Arm arm) {
    Tree tree = path.getLeaf();
    int outer = inScope.size();
    switch (tree.getKind()) {
      case EMPTY_STATEMENT -> {}
      case LABELED_STATEMENT ->
          statement(new TreePath(path, ((LabeledStatementTree) tree).getStatement()), arm);
      case BLOCK -> {
        ((BlockTree) tree)
            .getStatements()
            .forEach(each -> statement(new TreePath(path, each), arm));
        endScopes(outer);
      }
      case IF, WHILE_LOOP, DO_WHILE_LOOP, SYNCHRONIZED -> compound(path, arm);
      case FOR_LOOP, ENHANCED_FOR_LOOP, TRY, SWITCH -> {
        compound(path, arm);
        endScopes(outer);
      }
      default -> simple(path, arm);
    }
  }

  private void simple(TreePath path, Arm arm) {
    Tree tree = path.getLeaf();
    if (tree instanceof VariableTree variable) {
      if (variable.getName().contentEquals(ScratchSource.ELEMENT)) {
        return;
      } else if (variable.getInitializer() == null) {
        declare(path, rows.size()); // It does nothing, so it may stand anywhere.
        return;
      }
    }
    TreePath whole =
        tree instanceof ExpressionStatementTree statement
            ? new TreePath(path, statement.getExpression())
            : path;
    add(whole, Phrase.head("", List.of(whole)), arm);
  }

  private void compound(TreePath path, Arm arm) {
    Tree tree = path.getLeaf();
    List<TreePath> children = TreeWalk.children(path);
    List<TreePath> head = children.stream().filter(child -> !isArm(child)).toList();
    String keyword = tree instanceof ForLoopTree loop ? keywordOf(loop) : tree.getKind().name();
    int number = add(path, Phrase.head(keyword, head), arm);
    for (TreePath child : children) {
      if (child.getLeaf() instanceof CaseTree) {
        branch(child, number, "case");
      } else if (child.getLeaf() instanceof CatchTree) {
        handler(child, number);
      } else if (isArm(child)) {
        statement(child, new Arm(number, nameOfArm(child)));
      }
    }
  }

  private static boolean isArm(TreePath child) {
    Tree tree = child.getLeaf();
    return child.getParentPath().getLeaf() instanceof ForLoopTree loop
        ? tree == loop.getStatement()
        : tree instanceof CaseTree
            || tree instanceof CatchTree
            || (tree instanceof StatementTree && !(tree instanceof VariableTree));
  }

  private static String nameOfArm(TreePath arm) {
    Tree parent = arm.getParentPath().getLeaf();
    if (parent instanceof IfTree choice) {
      return arm.getLeaf() == choice.getThenStatement() ? "then" : "else";
    }
    return parent instanceof TryTree attempt && arm.getLeaf() == attempt.getFinallyBlock()
        ? "finally"
        : "body";
  }

  private void handler(TreePath path, int parent) {
    CatchTree clause = (CatchTree) path.getLeaf();
    TreePath parameter = new TreePath(path, clause.getParameter());
    TreePath types = new TreePath(parameter, clause.getParameter().getType());
    int outer = inScope.size();
    declare(parameter, rows.size());
    statement(
        new TreePath(path, clause.getBlock()),
        new Arm(parent, "catch:" + wording.text(Phrase.of(types)).hash()));
    endScopes(outer);
  }

  /** An arm is known by its labels, and by the shape of its guard. */
  private void branch(TreePath path, int parent, String keyword) {
    CaseTree tree = (CaseTree) path.getLeaf();
    List<TreePath> children = TreeWalk.children(path);
    int size = children.size() - (tree.getBody() != null ? 1 : tree.getStatements().size());
    List<TreePath> head = children.subList(0, size);
    List<TreePath> guard = head.stream().filter(TreeWalk::isGuard).toList();
    List<TreePath> labels = head.stream().filter(each -> !TreeWalk.isGuard(each)).toList();
    String name = wording.text(Phrase.of(labels)).hash() + wording.shape(Phrase.of(guard)).hash();
    Arm arm = new Arm(parent, keyword + ":" + Fingerprints.hash(name));
    labels.forEach(label -> survey(label, rows.size(), new ArrayList<>()));
    guard.forEach(test -> add(test, Phrase.head("when", guard), arm));
    children.subList(size, children.size()).forEach(each -> statement(each, arm));
  }

  /** Adds a statement or head, the points in it, and the cases of its switch expressions. */
  private int add(TreePath path, Phrase phrase, Arm arm) {
    int number = addRow(path, phrase, arm);
    List<TreePath> inner = new ArrayList<>();
    List<TreePath> lambdas = new ArrayList<>();
    for (TreePath part : phrase.parts()) {
      survey(part, number, inner);
      lambdas.addAll(SavedLambdas.outermostIn(part));
    }
    place(lambdas, "", number);
    inner.sort(Comparator.comparingInt(each -> body.end(each.getLeaf())));
    int switches = 0;
    for (TreePath each : inner) {
      if (!points.contains(each.getLeaf())) {
        String keyword = "case" + ++switches;
        TreeWalk.children(each).stream().skip(1).forEach(child -> branch(child, number, keyword));
      } else if (each.getLeaf() != path.getLeaf()) {
        if (rows.size() == number + 1 && !points.contains(path.getLeaf())) {
          firstPoints.put(each.getLeaf(), number);
        }
        addRow(each, Phrase.head("", List.of(each)), new Arm(number, HEAD));
      }
    }
    return number;
  }

  private int addRow(TreePath path, Phrase phrase, Arm arm) {
    Row row =
        new Row("statement").add("text", wording.text(phrase)).add("shape", wording.shape(phrase));
    if (arm.parent() != NONE) {
      row.add("in", arm.parent()).add("arm", arm.name());
    }
    numbers.put(path.getLeaf(), rows.size());
    rows.add(row.addUnstored("line", body.line(path.getLeaf())));
    return rows.size() - 1;
  }

  /** Declares the variables of a head, and collects its points and the switches that hold some. */
  private void survey(TreePath part, int number, List<TreePath> inner) {
    TreeWalk.walk(
        part,
        path -> {
          Tree tree = path.getLeaf();
          if (tree instanceof CaseTree && wording.hasStatements(path.getParentPath().getLeaf())) {
            return false;
          } else if (tree instanceof VariableTree) {
            declare(path, number);
          } else if (points.contains(tree) || wording.hasStatements(tree)) {
            inner.add(path);
          }
          return !(tree instanceof LambdaExpressionTree);
        });
  }

  /** A lambda inside another keeps its place only while the other's body is alike. */
  private void place(List<TreePath> lambdas, String prefix, int number) {
    for (int i = 0; i < lambdas.size(); i++) {
      Tree lambda = lambdas.get(i).getLeaf();
      List<TreePath> parts = TreeWalk.children(lambdas.get(i));
      List<TreePath> inner =
          parts.stream().flatMap(part -> SavedLambdas.outermostIn(part).stream()).toList();
      // One in the case of a switch expression is placed again, in a statement of that case.
      numbers.put(lambda, number);
      lambdaPlaces.put(lambda, prefix + i);
      if (!inner.isEmpty()) {
        place(inner, prefix + i + "." + wording.shape(Phrase.of(parts)).hash() + ".", number);
      }
    }
  }

  private void declare(TreePath variable, int first) {
    inScope.add(declarations.size());
    declarations.add(new Declaration(variable, first, first));
  }

  private void endScopes(int outer) {
    List<Integer> ended = inScope.subList(outer, inScope.size());
    for (int number : ended) {
      Declaration open = declarations.get(number);
      declarations.set(number, new Declaration(open.path(), open.first(), rows.size() - 1));
    }
    ended.clear();
  }
}
