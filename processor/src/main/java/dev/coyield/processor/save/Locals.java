package dev.coyield.processor.save;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Tells which variables the names in the user's code stand for. */
final class Locals {
  private Locals() {}

  /** The local or parameter that the tree names, or null. */
  static @Nullable VariableElement at(TreePath path, Javac javac) {
    return path.getLeaf() instanceof IdentifierTree
            && javac.element(path) instanceof VariableElement variable
            && !variable.getKind().isField()
        ? variable
        : null;
  }

  static String nameOf(Element variable) {
    return variable.getSimpleName().toString();
  }

  /** The locals that the tree names and does not declare, in order. */
  static Set<VariableElement> freeIn(TreePath root, Javac javac) {
    Set<VariableElement> named = new LinkedHashSet<>();
    Set<@Nullable Element> declared = new HashSet<>();
    TreeWalk.forEach(
        root,
        path -> {
          VariableElement local = at(path, javac);
          if (local != null) {
            named.add(local);
          } else if (path.getLeaf() instanceof VariableTree) {
            declared.add(javac.element(path));
          }
        });
    named.removeAll(declared);
    return named;
  }

  /** Whether the tree names a {@code static final} field, and evaluates nothing else. */
  static boolean isStaticFinalField(TreePath path, Javac javac) {
    boolean isName =
        path.getLeaf() instanceof IdentifierTree
            || (path.getLeaf() instanceof MemberSelectTree select
                && javac.element(new TreePath(path, select.getExpression()))
                    instanceof TypeElement);
    return isName
        && javac.element(path) instanceof VariableElement field
        && field.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL));
  }
}
