package dev.coyield.examples.generators;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A set kept as an unbalanced binary tree, whose iterator is a plain recursive walk. */
public final class SearchTree<T extends Comparable<? super T>> implements Iterable<T> {
  private static final class Node<T> {
    private final T value;
    private @Nullable Node<T> left;
    private @Nullable Node<T> right;

    private Node(T value) {
      this.value = value;
    }
  }

  private @Nullable Node<T> root;

  /** Adds a value, unless it is there already. */
  public void add(T value) {
    Node<T> parent = null;
    int order = 0;
    for (Node<T> node = root; node != null; node = order < 0 ? node.left : node.right) {
      parent = node;
      order = value.compareTo(node.value);
      if (order == 0) {
        return;
      }
    }
    if (parent == null) {
      root = new Node<>(value);
    } else if (order < 0) {
      parent.left = new Node<>(value);
    } else {
      parent.right = new Node<>(value);
    }
  }

  /** Gives the values in ascending order. However deep the tree, it uses no call stack. */
  @Override
  public Iterator<T> iterator() {
    return inOrder(root);
  }

  @Coroutine
  private Iterator<T> inOrder(@Nullable Node<T> node) {
    if (node != null) {
      Co.yieldAll(inOrder(node.left));
      Co.yield(node.value);
      Co.yieldAll(inOrder(node.right));
    }
    return Co.done();
  }
}
