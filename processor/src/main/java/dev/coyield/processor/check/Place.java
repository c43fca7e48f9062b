package dev.coyield.processor.check;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.tree.CoroutineKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The coroutine or block around some code, and what lies between the two.
 *
 * @param routine the path of that method or lambda, or null if there is none
 * @param inClosure whether a plain lambda or a class lies between them
 */
record Place(@Nullable TreePath routine, boolean inClosure, boolean inLock) {
  static Place of(TreePath code, Javac javac) {
    boolean inClosure = false;
    boolean inLock = false;
    for (TreePath path = code; path.getParentPath() != null; path = path.getParentPath()) {
      TreePath parent = path.getParentPath();
      if (coroutineAt(parent, javac) != null || Blocks.isBlock(parent, javac)) {
        return new Place(parent, inClosure, inLock);
      }
      inClosure |= TreeWalk.isClosure(parent.getLeaf());
      inLock |=
          parent.getLeaf() instanceof SynchronizedTree lock && lock.getBlock() == path.getLeaf();
    }
    return new Place(null, inClosure, inLock);
  }

  static @Nullable ExecutableElement coroutineAt(TreePath path, Javac javac) {
    return path.getLeaf() instanceof MethodTree tree
            && !tree.getModifiers().getAnnotations().isEmpty()
            && javac.element(path) instanceof ExecutableElement method
            && SignatureCheck.isCoroutine(method)
        ? method
        : null;
  }

  /** Whether the code runs as part of the routine, and so may suspend it. */
  boolean isInRoutine() {
    return routine != null && !inClosure;
  }

  CoroutineKind kind(Javac javac) {
    ExecutableElement method = coroutineAt(requireNonNull(routine), javac);
    return method == null
        ? Blocks.kindOf(routine, javac)
        : requireNonNull(CoroutineKind.of(method.getReturnType()));
  }

  /** The type of a method's result or elements. Null stands for a block, or for {@code Object}. */
  @Nullable TypeMirror element(Javac javac) {
    ExecutableElement method = coroutineAt(requireNonNull(routine), javac);
    return method == null ? null : kind(javac).elementOf(method.getReturnType(), javac.types());
  }
}
