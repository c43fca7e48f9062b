package dev.coyield.processor.check;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** The methods of {@code Co} that the processor gives a meaning to. */
public enum Marker {
  YIELD("yield"),
  YIELD_ALL("yieldAll"),
  AWAIT("await"),
  EMIT("emit"),
  EACH("each"),
  DONE("done"),
  RESULT("result");

  private final String method;

  Marker(String method) {
    this.method = method;
  }

  /** The marker that a call or method reference resolves to, or null. */
  public static @Nullable Marker at(TreePath path, Javac javac) {
    Tree tree = path.getLeaf();
    if (!(tree instanceof MethodInvocationTree || tree instanceof MemberReferenceTree)) {
      return null;
    }
    Element element = javac.element(path);
    if (element != null && Javac.isNamed(element.getEnclosingElement(), "dev.coyield.Co")) {
      for (Marker marker : values()) {
        if (element.getSimpleName().contentEquals(marker.method)) {
          return marker;
        }
      }
    }
    return null;
  }

  /** Whether a {@code return} hands over to another routine or generator. A block's never does. */
  public static boolean handsOver(TreePath returnPath, Javac javac) {
    ExpressionTree value = ((ReturnTree) returnPath.getLeaf()).getExpression();
    if (value == null || isInLambda(returnPath)) {
      return false;
    }
    TreePath inner = TreeWalk.unwrap(new TreePath(returnPath, value));
    Marker marker = at(inner, javac);
    return marker != DONE
        && marker != RESULT
        && inner.getLeaf().getKind() != Tree.Kind.NULL_LITERAL;
  }

  private static boolean isInLambda(TreePath statement) {
    TreePath path = statement;
    while (!(path.getLeaf() instanceof MethodTree
        || path.getLeaf() instanceof LambdaExpressionTree)) {
      path = path.getParentPath();
    }
    return path.getLeaf() instanceof LambdaExpressionTree;
  }

  /** The first argument of a call. */
  public static TreePath operandOf(TreePath call) {
    return new TreePath(call, ((MethodInvocationTree) call.getLeaf()).getArguments().get(0));
  }

  public boolean suspends() {
    return this != DONE && this != RESULT;
  }

  /** The call as a message names it. */
  String display() {
    return "Co." + method;
  }
}
