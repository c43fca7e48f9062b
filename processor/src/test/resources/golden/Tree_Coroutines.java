package golden;

import dev.coyield.spi.Compatibility;
import dev.coyield.spi.GeneratorMachine;
import dev.coyield.spi.Loops;
import dev.coyield.spi.Steps;
import dev.coyield.spi.machine.Origin;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Tree}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Tree_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Tree_Coroutines() {
  }

  static <T> Iterable<T> walk(Tree<T> self, View.Node<T> node) {
    return Loops.restarting(() -> new WalkMachine<T>(self, node));
  }

  /**
   * A stand-in: the linker replaces each call.
   */
  private static <T> View.TreeView<T> view(Tree<T> real) {
    throw Steps.unlinked();
  }

  /**
   * Runs {@link golden.Tree#walk}.
   */
  private static final class WalkMachine<T> extends GeneratorMachine<T> {
    private Tree<T> self;

    private View.Node<T> node;

    WalkMachine(Tree<T> self, View.Node<T> node) {
      this.self = self;
      this.node = node;
    }

    @Override
    protected int resume(int at) throws Throwable {
      switch (at) {
        case 0:
          if (node == null) return done();
          return emitAll(/* point */ 1, view(self).walk(node.left)); // Tree.java:16
        case 1:
          return emit(/* point */ 2, node.value); // Tree.java:17
        case 2:
          return handOver(/* point */ 3, view(self).walk(node.right)); // Tree.java:18
        default:
          return done();
      }
    }

    @Override
    protected void release() {
      self = null;
      node = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofWalkMachine;
    }
  }

  /**
   * Stand-ins for what only the owner may name. The linker swaps in the real ones.
   */
  private static final class View {
    private static final class Node<T> {
      private T value;

      private Node<T> left;

      private Node<T> right;

      private Node() {
        throw Steps.unlinked();
      }
    }

    static class TreeView<T> {
      public native Iterable<T> walk(Node<T> node);
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofWalkMachine = new Origin(
        "golden.Tree", "walk", "Tree.java", "16 17 18");
  }
}
