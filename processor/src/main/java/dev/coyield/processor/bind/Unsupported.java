package dev.coyield.processor.bind;

import com.sun.source.tree.Tree;

/**
 * Says that a piece of a coroutine cannot be compiled with certainty, and what to write instead.
 */
public final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Tree tree;

  public Unsupported(Tree tree, String message) {
    super(message);
    this.tree = tree;
  }

  /** The tree in the scratch compiler. */
  public Tree tree() {
    return tree;
  }
}
