package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;

class Tree<T> {
  private static final class Node<T> {
    private T value;
    private Node<T> left;
    private Node<T> right;
  }

  @Coroutine
  private Iterable<T> walk(Node<T> node) {
    if (node == null) return Co.done();
    Co.yieldAll(walk(node.left));
    Co.yield(node.value);
    return walk(node.right);
  }
}
