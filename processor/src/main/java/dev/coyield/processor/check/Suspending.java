package dev.coyield.processor.check;

import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Finds the trees of a coroutine that suspend. */
public final class Suspending {
  private Suspending() {}

  /** Each suspension of the method, and all trees around one. */
  public static Set<Tree> treesIn(TreePath method, Javac javac) {
    Set<Tree> suspending = Collections.newSetFromMap(new IdentityHashMap<>());
    TreeWalk.walk(
        method,
        path -> {
          Marker marker = Marker.at(path, javac);
          if ((marker != null && marker.suspends())
              || (path.getLeaf() instanceof ReturnTree && Marker.handsOver(path, javac))) {
            TreePath each = path;
            while (suspending.add(each.getLeaf()) && each != method) {
              each = each.getParentPath();
            }
          }
          return path == method || !TreeWalk.isClosure(path.getLeaf());
        });
    return suspending;
  }
}
