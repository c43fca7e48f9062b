package dev.coyield.processor.analyse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;

/** A coroutine in the user's own compilation, where its body has no types yet. */
public record UserMethod(ExecutableElement element, TreePath path, Lines lines, int line) {
  public MethodTree tree() {
    return (MethodTree) path.getLeaf();
  }

  public CompilationUnitTree unit() {
    return path.getCompilationUnit();
  }

  /** The first statement or expression that starts on the line, or else the method. */
  public Tree treeOn(long wanted, SourcePositions positions) {
    List<Tree> found = new ArrayList<>();
    TreeWalk.forEach(
        new TreePath(path, tree().getBody()),
        each -> {
          long start = positions.getStartPosition(unit(), each.getLeaf());
          if (start >= 0 && lines.numberAt(start) == wanted) {
            found.add(each.getLeaf());
          }
        });
    return found.isEmpty() ? tree() : found.get(0);
  }

  /** Every name that the method's text contains. */
  public Set<String> names() {
    Set<String> names = new HashSet<>();
    TreeWalk.forEach(
        path,
        each -> {
          Tree tree = each.getLeaf();
          if (tree instanceof IdentifierTree identifier) {
            names.add(identifier.getName().toString());
          } else if (tree instanceof MemberSelectTree select) {
            names.add(select.getIdentifier().toString());
          } else if (tree instanceof MemberReferenceTree reference) {
            names.add(reference.getName().toString());
          } else if (tree instanceof VariableTree variable) {
            names.add(variable.getName().toString());
          } else if (tree instanceof MethodTree method) {
            names.add(method.getName().toString());
          } else if (tree instanceof ClassTree type) {
            names.add(type.getSimpleName().toString());
          } else if (tree instanceof TypeParameterTree parameter) {
            names.add(parameter.getName().toString());
          } else if (tree instanceof LabeledStatementTree labelled) {
            names.add(labelled.getLabel().toString());
          }
        });
    return names;
  }
}
