package dev.coyield.processor.bind;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Picks out the uses of the method's variables, and the patterns that declare some. */
final class VariableBinder {
  private final Body body;
  private final Copier copier;

  VariableBinder(Body body, Copier copier) {
    this.body = body;
    this.copier = copier;
  }

  @Nullable Code bind(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof IdentifierTree) {
      Element element = body.javac().element(path);
      Variable variable = body.variable(element);
      if (variable != null) {
        return Code.of(new Part.Use(variable, access(path)));
      }
      Body.Renamed renamed = body.renamed().get(element);
      return renamed == null ? null : Code.of(renamed.name());
    } else if (tree instanceof ParenthesizedTree && isAssigned(path)) {
      return copier.copy(TreeWalk.unwrap(path));
    } else if (tree instanceof BindingPatternTree pattern && !body.isInClosure(path)) {
      return binding(path, pattern);
    } else if (tree instanceof InstanceOfTree test
        && test.getPattern() != null
        && !body.isInClosure(path)) {
      Code code = copier.splice(path);
      List<Variable> bindings = new ArrayList<>();
      TreeWalk.forEach(
          new TreePath(path, test.getPattern()),
          each -> {
            Variable variable =
                each.getLeaf() instanceof VariableTree
                    ? body.variable(body.javac().element(each))
                    : null;
            if (variable != null) {
              bindings.add(variable);
            }
          });
      return Code.of(new Part.TestStart(bindings), code, new Part.TestEnd(bindings));
    }
    return null;
  }

  private @Nullable Code binding(TreePath path, BindingPatternTree pattern) {
    if (pattern.getVariable().getName().isEmpty()) {
      return null;
    }
    Variable variable =
        body.declare(new TreePath(path, pattern.getVariable()), Variable.Role.BINDING);
    int name = copier.startOfName(body.end(pattern));
    return Code.of(copier.splice(path, body.start(pattern), name), new Part.Binding(variable));
  }

  private Part.Access access(TreePath path) {
    if (body.isInClosure(path) || (mustBeFinal(path) && !isAssigned(path))) {
      return Part.Access.CAPTURE;
    }
    return isAssigned(path) ? Part.Access.WRITE : Part.Access.READ;
  }

  /** Like a lambda, a guard and {@code try (resource)} take only variables that never change. */
  private boolean mustBeFinal(TreePath name) {
    return body.isInCopiedGuard(name) || name.getParentPath().getLeaf() instanceof TryTree;
  }

  private static boolean isAssigned(TreePath path) {
    TreePath parent = path.getParentPath();
    return parent.getLeaf() instanceof ParenthesizedTree
        ? isAssigned(parent)
        : Body.assignedBy(parent.getLeaf()) == path.getLeaf();
  }
}
