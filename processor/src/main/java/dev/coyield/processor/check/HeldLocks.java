package dev.coyield.processor.check;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Finds a suspension during which a {@code Lock} is held. */
final class HeldLocks {
  private static final String LOCK = "java.util.concurrent.locks.Lock";

  private final Javac javac;

  HeldLocks(Javac javac) {
    this.javac = javac;
  }

  /** Checks a marker that suspends, or a hand-over. Returns a message, or null. */
  @Nullable String at(TreePath suspension) {
    for (TreePath path = suspension;
        !(TreeWalk.isClosure(path.getLeaf()) || path.getLeaf() instanceof MethodTree);
        path = path.getParentPath()) {
      if (path.getLeaf() instanceof TryTree attempt
          && attempt.getFinallyBlock() != null
          && unlocksAfter(new TreePath(path, attempt.getFinallyBlock()), suspension.getLeaf())) {
        return "A Lock is held across this suspension. It belongs to the thread, so it keeps no"
            + " other job out, and blocks other threads meanwhile. Unlock it before suspending."
            + " To let jobs take turns, use Permits.";
      }
    }
    return null;
  }

  /** The suspension may lie in the block itself, and then only what follows it counts. */
  private boolean unlocksAfter(TreePath finalizer, Tree suspension) {
    boolean[] unlocks = {false};
    TreeWalk.walk(
        finalizer,
        path -> {
          unlocks[0] = path.getLeaf() != suspension && (unlocks[0] || isUnlock(path));
          return !TreeWalk.isClosure(path.getLeaf());
        });
    return unlocks[0];
  }

  private boolean isUnlock(TreePath path) {
    return path.getLeaf() instanceof MethodInvocationTree
        && javac.element(path) instanceof ExecutableElement method
        && method.getSimpleName().contentEquals("unlock")
        && javac.supertype(Javac.classOf(method).asType(), LOCK) != null;
  }
}
