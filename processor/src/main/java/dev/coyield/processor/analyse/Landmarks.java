package dev.coyield.processor.analyse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Hashes a coroutine's statements, by which a routine that is suspended during a hot swap tells
 * whether its point is still among the same ones.
 */
public final class Landmarks {
  /** A character from here on takes two bytes in a class file, up to {@code FIRST + RANGE}. */
  private static final int FIRST = 0x100;

  private static final int RANGE = 0x6ff;

  private final NavigableMap<Integer, String> marks = new TreeMap<>();
  private final CharSequence text;
  private final SourcePositions positions;
  private final Set<Tree> suspending;

  public Landmarks(ScratchMethod method, Set<Tree> suspending, Javac javac) {
    this.text = method.source().getCharContent(true);
    this.positions = javac.trees().getSourcePositions();
    this.suspending = suspending;
    method.walk(this::mark);
    if (method.isBlock()) {
      // Blocks are numbered, so two that change places would get each other's suspended routines.
      for (TreePath other : method.layout().machines()) {
        if (other.getLeaf() instanceof LambdaExpressionTree) {
          add(start(other), hash(start(other), end(other)), 2);
        }
      }
    }
  }

  /** One or two characters for each statement, by its position in the scratch source. */
  public NavigableMap<Integer, String> marks() {
    return marks;
  }

  private boolean mark(TreePath path) {
    Tree tree = path.getLeaf();
    boolean suspends = suspending.contains(tree);
    switch (tree.getKind()) {
      case EXPRESSION_STATEMENT, VARIABLE, RETURN, THROW, YIELD, ASSERT -> {
        // Suspensions often look alike, so one counts for less than another statement.
        add(start(path), hash(start(path), end(path)), suspends ? 1 : 2);
        return suspends;
      }
      case IF, WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP, DO_WHILE_LOOP, CASE, CATCH ->
          markBounds(path);
      default -> {}
    }
    return suspends || !(tree instanceof ExpressionTree || tree instanceof ClassTree);
  }

  /** A point that moves into or out of a branch or a loop passes one of these. */
  private void markBounds(TreePath path) {
    int body =
        TreeWalk.children(path).stream()
            .filter(child -> child.getLeaf() instanceof StatementTree)
            .mapToInt(this::start)
            .findFirst()
            .orElse(end(path));
    int head = hash(start(path), body);
    add(start(path), head, 2);
    if (path.getLeaf() instanceof IfTree choice && choice.getElseStatement() != null) {
      add(end(new TreePath(path, choice.getThenStatement())), head + 1, 2);
    }
    add(end(path), head + 2, 2);
  }

  private void add(int position, int hash, int length) {
    char[] mark = {
      (char) (FIRST + Math.floorMod(hash, RANGE)),
      (char) (FIRST + Math.floorMod(hash / RANGE, RANGE))
    };
    marks.merge(position, new String(mark, 0, length), String::concat);
  }

  private int hash(int start, int end) {
    int hash = 0;
    for (int i = Math.max(0, start); i < end; i++) {
      hash = Character.isWhitespace(text.charAt(i)) ? hash : 31 * hash + text.charAt(i);
    }
    return hash;
  }

  private int start(TreePath path) {
    return (int) positions.getStartPosition(path.getCompilationUnit(), path.getLeaf());
  }

  private int end(TreePath path) {
    return (int) positions.getEndPosition(path.getCompilationUnit(), path.getLeaf());
  }
}
