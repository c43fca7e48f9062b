package dev.coyield.benchmarks.workloads;

import org.jspecify.annotations.Nullable;

/**
 * A binary tree whose keys, in order, count up from 0.
 *
 * @param left the smaller keys
 * @param key this node's key
 * @param right the greater keys
 */
public record Tree(@Nullable Tree left, int key, @Nullable Tree right) {
  /** A tree that is as shallow as can be. */
  public static Tree balanced(int nodes) {
    return balanced(0, nodes);
  }

  private static Tree balanced(int from, int to) {
    int middle = (from + to) / 2;
    return new Tree(
        from < middle ? balanced(from, middle) : null,
        middle,
        middle + 1 < to ? balanced(middle + 1, to) : null);
  }

  /** A tree that is as deep as it has nodes. */
  public static Tree deep(int nodes) {
    Tree tree = new Tree(null, 0, null);
    for (int key = 1; key < nodes; key++) {
      tree = new Tree(tree, key, null);
    }
    return tree;
  }
}
