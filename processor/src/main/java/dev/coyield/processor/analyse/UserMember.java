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
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * A member of a named class in the user's own compilation, where its code has no types yet. It is a
 * coroutine, or any other member that has a block in it.
 *
 * @param symbol the method, constructor or field. For an initialiser it is the class
 */
public record UserMember(
    Element symbol, TreePath path, WrittenNames names, Lines lines, boolean isCoroutine) {
  public Tree tree() {
    return path.getLeaf();
  }

  public CompilationUnitTree unit() {
    return path.getCompilationUnit();
  }

  TypeElement declaringClass() {
    return symbol instanceof TypeElement type ? type : Javac.classOf(symbol);
  }

  /** The method of a coroutine. Do not ask any other member. */
  public ExecutableElement element() {
    return (ExecutableElement) symbol;
  }

  /** Only a coroutine has one. */
  TypeMirror returnType() {
    return element().getReturnType();
  }

  /** Only a coroutine has one. */
  CoroutineKind kind() {
    return requireNonNull(CoroutineKind.of(returnType()));
  }

  /** The first statement or expression that starts on the line, or else the member. */
  public Tree treeOn(long wanted, SourcePositions positions) {
    List<Tree> found = new ArrayList<>();
    TreeWalk.forEach(
        tree() instanceof MethodTree method ? new TreePath(path, method.getBody()) : path,
        each -> {
          long start = positions.getStartPosition(unit(), each.getLeaf());
          if (start >= 0 && lines.numberAt(start) == wanted) {
            found.add(each.getLeaf());
          }
        });
    return found.isEmpty() ? tree() : found.get(0);
  }
}
