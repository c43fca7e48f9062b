package dev.coyield.processor.analyse;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import java.util.Objects;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Evaluates constant expressions (JLS 15.29), for which javac has no public API. */
public final class Constants {
  private final Javac javac;

  public Constants(Javac javac) {
    this.javac = javac;
  }

  public boolean isTrue(TreePath expression) {
    return Objects.equals(valueOf(expression), true);
  }

  /** The boxed value, or null if the expression is not a constant. */
  public @Nullable Object valueOf(TreePath expression) {
    TreePath path = TreeWalk.unwrap(expression);
    Object value = evaluate(path);
    return value == null ? null : convert(value, javac.trees().getTypeMirror(path));
  }

  private @Nullable Object evaluate(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof LiteralTree literal) {
      return literal.getValue();
    } else if (tree instanceof IdentifierTree
        || (tree instanceof MemberSelectTree select
            && javac.element(new TreePath(path, select.getExpression())) instanceof TypeElement)) {
      return javac.element(path) instanceof VariableElement variable
          ? variable.getConstantValue()
          : null;
    } else if (tree instanceof TypeCastTree cast) {
      return valueOf(new TreePath(path, cast.getExpression()));
    } else if (tree instanceof UnaryTree unary) {
      Object operand = valueOf(new TreePath(path, unary.getExpression()));
      return operand == null ? null : unary(tree.getKind(), operand);
    } else if (tree instanceof BinaryTree binary) {
      Object right = valueOf(new TreePath(path, binary.getRightOperand()));
      Object left = right == null ? null : valueOf(new TreePath(path, binary.getLeftOperand()));
      return left == null || right == null ? null : binary(tree.getKind(), left, right);
    } else if (tree instanceof ConditionalExpressionTree choice) {
      Object test = valueOf(new TreePath(path, choice.getCondition()));
      Object ifTrue = valueOf(new TreePath(path, choice.getTrueExpression()));
      Object ifFalse = valueOf(new TreePath(path, choice.getFalseExpression()));
      return test == null || ifTrue == null || ifFalse == null
          ? null
          : test.equals(true) ? ifTrue : ifFalse;
    }
    return null;
  }

  private @Nullable Object convert(Object value, @Nullable TypeMirror type) {
    if (type == null) {
      return null;
    } else if (value instanceof String) {
      return Javac.isNamed(javac.types().asElement(type), "java.lang.String") ? value : null;
    } else if (value instanceof Boolean) {
      return type.getKind() == TypeKind.BOOLEAN ? value : null;
    }
    Number number = number(value);
    return switch (type.getKind()) {
      case BYTE -> Byte.valueOf(number.byteValue());
      case SHORT -> Short.valueOf(number.shortValue());
      case CHAR -> Character.valueOf((char) number.intValue());
      case INT -> Integer.valueOf(number.intValue());
      case LONG -> Long.valueOf(number.longValue());
      case FLOAT -> Float.valueOf(number.floatValue());
      case DOUBLE -> Double.valueOf(number.doubleValue());
      default -> null;
    };
  }

  private static Number number(Object value) {
    return value instanceof Character c ? Integer.valueOf(c) : (Number) value;
  }

  private static @Nullable Object unary(Tree.Kind operator, Object operand) {
    return switch (operator) {
      case UNARY_PLUS -> operand;
      case UNARY_MINUS -> binary(Tree.Kind.MULTIPLY, operand, -1);
      case BITWISE_COMPLEMENT -> binary(Tree.Kind.XOR, operand, -1);
      case LOGICAL_COMPLEMENT -> operand.equals(false);
      default -> null;
    };
  }

  private static @Nullable Object binary(Tree.Kind operator, Object left, Object right) {
    if (operator == Tree.Kind.PLUS && (left instanceof String || right instanceof String)) {
      return "" + left + right;
    } else if (left instanceof String || left instanceof Boolean) {
      return switch (operator) {
        case EQUAL_TO -> left.equals(right);
        case AND, CONDITIONAL_AND -> left.equals(true) && right.equals(true);
        case OR, CONDITIONAL_OR -> left.equals(true) || right.equals(true);
        default -> !left.equals(right);
      };
    } else if (left instanceof Double || right instanceof Double) {
      return floating(operator, number(left).doubleValue(), number(right).doubleValue());
    } else if (left instanceof Float || right instanceof Float) {
      return floating(operator, number(left).floatValue(), number(right).floatValue());
    }
    return integral(
        operator, number(left).longValue(), number(right).longValue(), left instanceof Long);
  }

  private static @Nullable Object floating(Tree.Kind operator, double left, double right) {
    return switch (operator) {
      case PLUS -> left + right;
      case MINUS -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case REMAINDER -> left % right;
      case LESS_THAN -> left < right;
      case LESS_THAN_EQUAL -> left <= right;
      case GREATER_THAN -> left > right;
      case GREATER_THAN_EQUAL -> left >= right;
      case EQUAL_TO -> left == right;
      case NOT_EQUAL_TO -> left != right;
      default -> null;
    };
  }

  private static @Nullable Object integral(
      Tree.Kind operator, long left, long right, boolean isLong) {
    long distance = right & (isLong ? 63 : 31);
    return switch (operator) {
      case PLUS -> left + right;
      case MINUS -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> right == 0 ? null : left / right;
      case REMAINDER -> right == 0 ? null : left % right;
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case LEFT_SHIFT -> left << distance;
      case RIGHT_SHIFT -> left >> distance;
      case UNSIGNED_RIGHT_SHIFT -> (isLong ? left : left & 0xffffffffL) >>> distance;
      default -> floating(operator, Long.compare(left, right), 0);
    };
  }
}
