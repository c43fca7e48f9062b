package dev.coyield.processor.read;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Marks up an expression that suspends: the awaits, and what is computed before each. */
final class AwaitReader {
  private final Body body;
  private final Javac javac;
  private final Copier copier;
  private final Operands operands;
  private final InitialisationOrder initialisation;
  private final Function<TreePath, Part> switchExpression;

  AwaitReader(
      Body body,
      Copier copier,
      Operands operands,
      InitialisationOrder initialisation,
      Function<TreePath, Part> switchExpression) {
    this.body = body;
    this.javac = body.javac();
    this.copier = copier;
    this.operands = operands;
    this.initialisation = initialisation;
    this.switchExpression = switchExpression;
  }

  /** Reads an expression that suspends. */
  Code read(TreePath path) {
    Part part = asPart(path);
    if (part != null) {
      return Code.of(part);
    }
    operands.markThoseBeforeTheLastSuspension(path);
    return Code.of(initialisation.before(path), copier.rebound(path));
  }

  private @Nullable Part asPart(TreePath path) {
    Tree tree = path.getLeaf();
    if (Marker.at(path, javac) == Marker.AWAIT) {
      TreePath operand = Marker.operandOf(path);
      Type operandType =
          needsTargetType(operand, javac) ? body.projection().of(javac.type(operand)) : null;
      return new Part.Await(
          becomesAResource(path) ? Suspension.AWAIT_RESOURCE : Suspension.AWAIT,
          copier.statement(operand),
          operandType instanceof Type.Inferred ? null : operandType,
          body.projection().of(path),
          body.line(tree),
          body.end(tree));
    } else if (tree instanceof BinaryTree binary
        && (tree.getKind() == Tree.Kind.CONDITIONAL_AND
            || tree.getKind() == Tree.Kind.CONDITIONAL_OR)
        && body.suspends(binary.getRightOperand())) {
      return new Part.Logical(
          read(path, binary.getLeftOperand()),
          tree.getKind() == Tree.Kind.CONDITIONAL_AND,
          read(path, binary.getRightOperand()));
    } else if (tree instanceof ConditionalExpressionTree choice
        && (body.suspends(choice.getTrueExpression())
            || body.suspends(choice.getFalseExpression()))) {
      return new Part.Conditional(
          read(path, choice.getCondition()),
          operands.branch(new TreePath(path, choice.getTrueExpression())),
          operands.branch(new TreePath(path, choice.getFalseExpression())),
          body.projection().of(javac.type(path)));
    } else if (tree instanceof CompoundAssignmentTree compound
        && body.suspends(compound.getExpression())) {
      return update(path, compound);
    } else if (tree instanceof SwitchExpressionTree choice
        && choice.getCases().stream().anyMatch(body::suspends)) {
      return switchExpression.apply(path);
    }
    return null;
  }

  /** Whether a resource of a {@code try} gets the value of the expression, as it is. */
  private static boolean becomesAResource(TreePath expression) {
    for (TreePath path = expression;
        !TreeWalk.isClosure(path.getLeaf());
        path = path.getParentPath()) {
      if (path.getLeaf() instanceof VariableTree resource
          && path.getParentPath().getLeaf() instanceof TryTree) {
        return evaluatesTo(new TreePath(path, resource.getInitializer()), expression.getLeaf());
      } else if (path.getLeaf() instanceof MethodTree) {
        break;
      }
    }
    return false;
  }

  private static boolean evaluatesTo(TreePath expression, Tree value) {
    return TreeWalk.branches(expression).stream()
        .anyMatch(
            branch ->
                branch.getLeaf() instanceof TypeCastTree cast
                    ? evaluatesTo(new TreePath(branch, cast.getExpression()), value)
                    : branch.getLeaf() == value);
  }

  private Code read(TreePath parent, Tree child) {
    return copier.statement(TreeWalk.unwrap(new TreePath(parent, child)));
  }

  private Part update(TreePath path, CompoundAssignmentTree compound) {
    TreePath place = TreeWalk.unwrap(new TreePath(path, compound.getVariable()));
    TreePath value = new TreePath(path, compound.getExpression());
    TypeMirror type = javac.type(place);
    TypeMirror valueType = javac.type(value);
    boolean concatenates =
        javac.supertype(type, "java.lang.String") != null
            || javac.supertype(valueType, "java.lang.String") != null;
    TypeMirror old = concatenates ? type : operands.unboxed(type);
    boolean narrows =
        !concatenates
            && (Set.of(TypeKind.BYTE, TypeKind.SHORT, TypeKind.CHAR).contains(old.getKind())
                || !javac.types().isSubtype(operands.unboxed(valueType), old));
    operands.markPlace(place);
    return new Part.Update(
        copier.copy(place),
        operator(compound.getKind()),
        copier.copy(value),
        body.projection().of(old),
        narrows);
  }

  private static String operator(Tree.Kind kind) {
    return switch (kind) {
      case PLUS_ASSIGNMENT -> "+";
      case MINUS_ASSIGNMENT -> "-";
      case MULTIPLY_ASSIGNMENT -> "*";
      case DIVIDE_ASSIGNMENT -> "/";
      case REMAINDER_ASSIGNMENT -> "%";
      case AND_ASSIGNMENT -> "&";
      case OR_ASSIGNMENT -> "|";
      case XOR_ASSIGNMENT -> "^";
      case LEFT_SHIFT_ASSIGNMENT -> "<<";
      case RIGHT_SHIFT_ASSIGNMENT -> ">>";
      case UNSIGNED_RIGHT_SHIFT_ASSIGNMENT -> ">>>";
      default -> throw new IllegalArgumentException(kind.name());
    };
  }

  /** Whether the expression could mean something else, or nothing, without its target type. */
  static boolean needsTargetType(TreePath expression, Javac javac) {
    TreePath path = TreeWalk.unwrap(expression);
    Tree tree = path.getLeaf();
    if (tree instanceof LambdaExpressionTree
        || tree instanceof MemberReferenceTree
        || tree instanceof ConditionalExpressionTree
        || tree instanceof SwitchExpressionTree) {
      return true;
    }
    List<TreePath> arguments = javac.argumentsIfInferred(path);
    if (arguments == null) {
      return false;
    }
    boolean makesGenericArray =
        javac.element(path) instanceof ExecutableElement method
            && method.isVarArgs()
            && method.getParameters().get(method.getParameters().size() - 1).asType()
                instanceof ArrayType array
            && array.getComponentType().getKind() == TypeKind.TYPEVAR;
    return makesGenericArray
        || (tree instanceof NewClassTree creation && creation.getClassBody() != null)
        || arguments.stream().anyMatch(argument -> needsTargetType(argument, javac));
  }
}
