package dev.coyield.processor.bind;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.ScratchSource;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.check.Suspending;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** What the readers of one coroutine's body share. */
public final class Body {
  private final ScratchMethod method;
  private final Javac javac;
  private final Names names;
  private final Projection projection;
  private final Map<Element, Variable> variables = new HashMap<>();
  private final Set<Tree> suspending;
  private final Set<Element> assignedInExpressions = new HashSet<>();

  private final Map<Element, Renamed> renamed = new HashMap<>();
  private final Set<String> qualifiers;
  private final Factories factories;
  private final List<VariableElement> captured = new ArrayList<>();
  private final Map<TypeElement, Variable> instances = new HashMap<>();

  /** Names the static method that makes a block's machine. */
  public interface Factories {
    Code callee(Tree block, List<Type> typeArguments);
  }

  /** The new name of a variable that would obscure a class or a package. */
  public record Renamed(VariableTree declaration, String name) {}

  public Body(
      ScratchMethod method,
      Javac javac,
      Names names,
      Projection projection,
      Set<String> qualifiers,
      Factories factories) {
    this.method = method;
    this.qualifiers = qualifiers;
    this.factories = factories;
    this.javac = javac;
    this.names = names;
    this.projection = projection;
    this.suspending = Suspending.treesIn(method.path(), javac);
    ElseIfChains.addLongOnes(method.path(), suspending);
    method.walk(
        path -> {
          survey(path);
          return !TreeWalk.isClosure(path.getLeaf());
        });
    method.forEachInMachine(
        path -> {
          if (path.getLeaf() instanceof VariableTree tree
              && qualifiers.contains(tree.getName().toString())
              && isWritten(tree)
              && javac.element(path) instanceof VariableElement variable
              && !variable.getKind().isField()) {
            renamed.put(variable, new Renamed(tree, names.alias(tree.getName().toString())));
          }
        });
  }

  private void survey(TreePath path) {
    Tree tree = path.getLeaf();
    Tree assigned = assignedBy(tree);
    if (assigned != null && isInside(path, ExpressionTree.class::isInstance)) {
      Element variable = javac.element(TreeWalk.unwrap(new TreePath(path, assigned)));
      if (variable != null) {
        assignedInExpressions.add(variable);
      }
    }
  }

  /** What the expression assigns to, or null if it is no assignment, increment or decrement. */
  public static @Nullable Tree assignedBy(Tree tree) {
    return switch (tree.getKind()) {
      case ASSIGNMENT -> ((AssignmentTree) tree).getVariable();
      case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT ->
          ((UnaryTree) tree).getExpression();
      default -> tree instanceof CompoundAssignmentTree compound ? compound.getVariable() : null;
    };
  }

  public Map<Element, Renamed> renamed() {
    return renamed;
  }

  public ScratchMethod method() {
    return method;
  }

  public Javac javac() {
    return javac;
  }

  public Names names() {
    return names;
  }

  public Projection projection() {
    return projection;
  }

  public boolean suspends(@Nullable Tree tree) {
    return suspending.contains(tree);
  }

  /** Whether the variable could change between two operands of one expression. */
  public boolean isAssignedInAnExpression(Element variable) {
    return assignedInExpressions.contains(variable);
  }

  /** Whether the tree stands in the text, and was not made up by javac. */
  public boolean isWritten(Tree tree) {
    return method.parsed().contains(tree);
  }

  public boolean isInClosure(TreePath path) {
    return isInside(path, TreeWalk::isClosure);
  }

  private boolean isInside(TreePath path, Predicate<Tree> test) {
    for (TreePath each = path.getParentPath();
        each != null && each.getLeaf() != method.path().getLeaf();
        each = each.getParentPath()) {
      if (test.test(each.getLeaf())) {
        return true;
      }
    }
    return false;
  }

  /** Makes the variable of a declaration known to lowering. Those in copied code are only text. */
  public Variable declare(TreePath declaration, Variable.Role role) {
    VariableElement element = (VariableElement) requireNonNull(javac.element(declaration));
    Renamed other = renamed.get(element);
    String name = other == null ? element.getSimpleName().toString() : other.name();
    Object constant = element.getConstantValue();
    Variable variable =
        new Variable(
            name.isEmpty() || name.equals("_") ? names.fresh("unused") : name,
            projection.of(element.asType()),
            role,
            constant == null ? null : javac.elements().getConstantExpression(constant));
    variables.put(element, variable);
    return variable;
  }

  /** The variables of the code around a block that are its parameters. A method has none. */
  public List<VariableElement> captured() {
    return captured;
  }

  /** Declares a variable from around a block: as a parameter, or as a local if it is a constant. */
  Variable capture(VariableElement element, Type type) {
    String name = element.getSimpleName().toString();
    // In a local class, a block may declare a name again that it has taken from outside that class.
    boolean isTaken =
        qualifiers.contains(name)
            || method.parsed().stream()
                .anyMatch(
                    tree ->
                        tree instanceof VariableTree other && other.getName().contentEquals(name))
            || variables.values().stream().anyMatch(other -> other.name().equals(name));
    Object constant = element.getConstantValue();
    Variable variable =
        new Variable(
            isTaken ? names.alias(name) : name,
            type,
            constant == null ? Variable.Role.PARAMETER : Variable.Role.LOCAL,
            constant == null ? null : javac.elements().getConstantExpression(constant));
    variables.put(element, variable);
    if (constant == null) {
      captured.add(element);
    }
    return variable;
  }

  /** The parameters that hold the {@code this} of classes around a block. */
  Map<TypeElement, Variable> instances() {
    return instances;
  }

  Factories factories() {
    return factories;
  }

  public @Nullable Variable variable(@Nullable Element element) {
    return variables.get(element);
  }

  public int start(Tree tree) {
    return (int)
        javac
            .trees()
            .getSourcePositions()
            .getStartPosition(method.path().getCompilationUnit(), tree);
  }

  public int end(Tree tree) {
    int end =
        (int)
            javac
                .trees()
                .getSourcePositions()
                .getEndPosition(method.path().getCompilationUnit(), tree);
    // In `try (first; second)`, javac counts the semicolon as part of the first name.
    boolean overshoots =
        tree instanceof ExpressionTree
            && end > 0
            && method.source().getCharContent(true).charAt(end - 1) == ';';
    return overshoots ? end - 1 : end;
  }

  public int afterOpeningBrace(Tree block) {
    return ScratchSource.afterBrace(method.source().getCharContent(true), start(block));
  }

  public int atClosingBrace(Tree block) {
    return ScratchSource.beforeBrace(method.source().getCharContent(true), end(block));
  }

  public int line(Tree tree) {
    return method.userLine(start(tree));
  }

  /** Whether the tree lies in a guard that stays one. A guard that suspends becomes statements. */
  boolean isInCopiedGuard(TreePath tree) {
    for (TreePath path = tree;
        path.getLeaf() != method().path().getLeaf();
        path = path.getParentPath()) {
      if (path.getParentPath().getLeaf() instanceof CaseTree
          && TreeWalk.isGuard(path)
          && !suspends(path.getLeaf())) {
        return true;
      }
    }
    return false;
  }
}
