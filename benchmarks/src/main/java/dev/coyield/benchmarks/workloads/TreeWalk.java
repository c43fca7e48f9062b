package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.Iterator;
import java.util.function.Supplier;

/** Walks a tree in order with a recursive generator. */
public final class TreeWalk {
  private TreeWalk() {}

  /** With {@code Co.yieldAll}. */
  public static Trial coyield(Tree tree) {
    return walking(() -> inOrder(tree));
  }

  /** With one Kotlin sequence, and a recursive suspend function in it. */
  public static Trial kotlinRecursive(Tree tree) {
    return walking(() -> KotlinSequences.inOrderByRecursion(tree).iterator());
  }

  @Coroutine
  static Iterator<Tree> inOrder(Tree tree) {
    if (tree.left() != null) {
      Co.yieldAll(inOrder(tree.left()));
    }
    Co.yield(tree);
    if (tree.right() != null) {
      Co.yieldAll(inOrder(tree.right()));
    }
    return Co.done();
  }

  private static Trial walking(Supplier<Iterator<Tree>> walk) {
    return () -> {
      int count = 0;
      for (Iterator<Tree> nodes = walk.get(); nodes.hasNext(); count++) {
        Trial.expect(count, nodes.next().key());
      }
      return count;
    };
  }
}
