package dev.coyield.processor.analyse;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.tree.CoroutineKind;
import javax.lang.model.element.Element;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Recognises blocks: the lambdas that are written directly in {@code Co.routine} or {@code launch}.
 */
public final class Blocks {
  private Blocks() {}

  /** Whether an attributed tree is a block. */
  public static boolean isBlock(TreePath path, Javac javac) {
    TreePath call = callAround(path);
    return call != null && takesABlock(call, javac);
  }

  /** Whether an attributed tree calls {@code Co.routine} or {@code launch}, with any argument. */
  public static boolean takesABlock(TreePath path, Javac javac) {
    if (!(path.getLeaf() instanceof MethodInvocationTree call) || !hasBlockName(call)) {
      return false;
    }
    Element method = javac.element(path);
    return method != null
        && Javac.isNamed(
            method.getEnclosingElement(), isLaunch(call) ? "dev.coyield.Scope" : "dev.coyield.Co");
  }

  /** The call that would make the tree a block if it were coyield's, or null. It needs no types. */
  public static @Nullable TreePath callAround(TreePath lambda) {
    if (!(lambda.getLeaf() instanceof LambdaExpressionTree)) {
      return null;
    }
    TreePath parent = lambda.getParentPath();
    while (parent.getLeaf() instanceof ParenthesizedTree) {
      parent = parent.getParentPath();
    }
    return parent.getLeaf() instanceof MethodInvocationTree call
            && lambdaIn(call) == lambda.getLeaf()
        ? parent
        : null;
  }

  /** The lambda that would be a block if the call were coyield's, or null. It needs no types. */
  public static @Nullable LambdaExpressionTree lambdaIn(MethodInvocationTree call) {
    Tree last = null;
    for (Tree argument : call.getArguments()) {
      last = argument;
    }
    while (last instanceof ParenthesizedTree parenthesised) {
      last = parenthesised.getExpression();
    }
    return last instanceof LambdaExpressionTree lambda
            && lambda.getParameters().isEmpty()
            && hasBlockName(call)
        ? lambda
        : null;
  }

  /** Whether the call starts the routine, as well as making it. */
  public static boolean isLaunch(MethodInvocationTree call) {
    return nameOf(call).equals("launch");
  }

  private static boolean hasBlockName(MethodInvocationTree call) {
    String name = nameOf(call);
    return name.equals("launch") || name.equals("routine");
  }

  /** The simple name of the method that is called. */
  public static String nameOf(MethodInvocationTree call) {
    return call.getMethodSelect() instanceof MemberSelectTree select
        ? select.getIdentifier().toString()
        : ((IdentifierTree) call.getMethodSelect()).getName().toString();
  }

  /** The type of the value that a block gives, or null if it gives none. */
  public static @Nullable TypeMirror resultOf(TreePath block, Javac javac) {
    DeclaredType callable =
        javac.supertype(javac.trees().getTypeMirror(block), "java.util.concurrent.Callable");
    if (callable == null) {
      return null;
    }
    return callable.getTypeArguments().isEmpty()
        ? javac.elements().getTypeElement("java.lang.Object").asType()
        : callable.getTypeArguments().get(0);
  }

  public static CoroutineKind kindOf(TreePath block, Javac javac) {
    return resultOf(block, javac) == null ? CoroutineKind.BLOCK : CoroutineKind.VALUE_BLOCK;
  }
}
