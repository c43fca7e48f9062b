package dev.coyield.processor.read;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.check.Marker;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Looks for what cannot be compiled with certainty, before anything is read. */
final class Refusals {
  private Refusals() {}

  static void check(ScratchMethod method, Javac javac) {
    TreeWalk.walk(
        method.path(),
        path -> {
          if (path.getLeaf() instanceof AnnotationTree) {
            return false;
          }
          if (method.parsed().contains(path.getLeaf())
              && path.getLeaf() instanceof ExpressionTree) {
            checkExpression(path, javac);
          }
          return true;
        });
  }

  private static void checkExpression(TreePath path, Javac javac) {
    TypeMirror type = javac.trees().getTypeMirror(path);
    if (type != null && type.getKind() == TypeKind.ERROR) {
      throw new Unsupported(
          path.getLeaf(),
          "The type of this expression is not known while annotation processors run. Move it to a plain method.");
    }
    // These calls are replaced, so an expression before the dot would never be evaluated.
    if (Marker.at(path, javac) != null
        && path.getLeaf() instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree select
        && !(javac.element(new TreePath(new TreePath(path, select), select.getExpression()))
            instanceof TypeElement)) {
      throw new Unsupported(
          call, "Call " + select.getIdentifier() + " on the class Co, not on an expression.");
    }
  }
}
