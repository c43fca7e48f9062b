package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.coyield.processor.tree.CoroutineKind;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** A coroutine in the user's own compilation, where its body has no types yet. */
public record UserMethod(
    ExecutableElement element, TreePath path, WrittenNames names, Lines lines, int line) {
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

  /** What kind of coroutine it is. */
  CoroutineKind kind() {
    return requireNonNull(CoroutineKind.of(element.getReturnType()));
  }

  /** Whether it is a {@code @Coroutine} method, and not only the member around some blocks. */
  public boolean isCoroutine() {
    return true;
  }
}
