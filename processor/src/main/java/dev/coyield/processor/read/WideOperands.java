package dev.coyield.processor.read;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Finds the places where javac crashes on a {@code try}: in a switch expression, while a {@code
 * long} or a {@code double} of the expression around it is on the stack.
 */
final class WideOperands {
  private WideOperands() {}

  /** Whether such an operand may be waiting while the copied statement runs. */
  static boolean waitFor(TreePath statement, Body body) {
    if (body.suspends(statement.getLeaf())) {
      return false;
    }
    Tree root = body.method().path().getLeaf();
    for (TreePath path = statement; path.getLeaf() != root; path = path.getParentPath()) {
      if (path.getLeaf() instanceof SwitchExpressionTree && body.suspends(path.getLeaf())) {
        break;
      } else if (path.getLeaf() instanceof ExpressionTree && followsOne(path, body.javac())) {
        return true;
      }
    }
    return false;
  }

  private static boolean followsOne(TreePath operand, Javac javac) {
    TreePath parent = operand.getParentPath();
    Tree tree = parent.getLeaf();
    if (tree instanceof BinaryTree binary) {
      return binary.getRightOperand() == operand.getLeaf() && hasWideChild(parent, javac);
    } else if (tree instanceof CompoundAssignmentTree) {
      return hasWideChild(parent, javac);
    }
    List<? extends Tree> arguments =
        tree instanceof MethodInvocationTree call
            ? call.getArguments()
            : tree instanceof NewClassTree creation ? creation.getArguments() : List.of();
    int index = arguments.indexOf(operand.getLeaf());
    return index > 0
        && javac.element(parent) instanceof ExecutableElement method
        && method.getParameters().stream().limit(index).anyMatch(each -> isWide(each.asType()));
  }

  private static boolean hasWideChild(TreePath operation, Javac javac) {
    return TreeWalk.children(operation).stream()
        .map(javac::type)
        .anyMatch(
            type ->
                isWide(type)
                    || javac.supertype(type, "java.lang.Long") != null
                    || javac.supertype(type, "java.lang.Double") != null);
  }

  private static boolean isWide(TypeMirror type) {
    return type.getKind() == TypeKind.LONG || type.getKind() == TypeKind.DOUBLE;
  }
}
