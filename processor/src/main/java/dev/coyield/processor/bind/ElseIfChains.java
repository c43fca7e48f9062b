package dev.coyield.processor.bind;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.tree.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds the chains of {@code else if} that are too long to copy as text, because javac could run
 * out of stack in the generated source. They are taken apart as if they suspended, so that lowering
 * can flatten them.
 */
final class ElseIfChains {
  /** javac's parser gets through about 400 levels on its default stack, once it is compiled. */
  private static final int MAX_COPIED = 300;

  private ElseIfChains() {}

  /**
   * Adds the long chains, and the statements around them, to the trees that are taken apart.
   *
   * @throws Unsupported if a chain that can only be copied is too long
   */
  static void addLongOnes(TreePath method, Set<Tree> takenApart) {
    TreeWalk.forEach(
        method,
        path -> {
          List<Tree> chain = chainFrom(path);
          if (chain.size() <= Stmt.If.LONG_CHAIN) {
            return;
          }
          List<Tree> around = new ArrayList<>();
          for (TreePath each = path;
              each.getLeaf() != method.getLeaf();
              each = each.getParentPath()) {
            around.add(each.getLeaf());
          }
          if (around.stream().allMatch(ElseIfChains::canBeTakenApart)) {
            takenApart.addAll(around);
            takenApart.addAll(chain);
          } else if (chain.size() > MAX_COPIED) {
            throw new Unsupported(
                path.getLeaf(),
                "This chain of else if has more than "
                    + MAX_COPIED
                    + " branches, which is too many for this place in a coroutine. Move it to a plain method.");
          }
        });
  }

  /** The {@code if} statements of the chain that starts here, if one does. */
  private static List<Tree> chainFrom(TreePath path) {
    List<Tree> chain = new ArrayList<>();
    boolean continuesAnother =
        path.getParentPath().getLeaf() instanceof IfTree parent
            && parent.getElseStatement() == path.getLeaf();
    for (Tree each = path.getLeaf();
        !continuesAnother && each instanceof IfTree choice;
        each = choice.getElseStatement()) {
      chain.add(choice);
    }
    return chain;
  }

  private static boolean canBeTakenApart(Tree tree) {
    return tree instanceof CaseTree
        || tree instanceof CatchTree
        || (tree instanceof StatementTree
            && !(tree instanceof ClassTree || tree instanceof SynchronizedTree));
  }
}
