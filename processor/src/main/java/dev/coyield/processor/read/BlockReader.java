package dev.coyield.processor.read;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.ScratchSource;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Stmt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Reads lists of statements, with the comments between them and the classes that they declare. */
final class BlockReader {
  private final Body body;
  private final Copier copier;
  private final Function<TreePath, Stmt> statements;

  BlockReader(Body body, Copier copier, Function<TreePath, Stmt> statements) {
    this.body = body;
    this.copier = copier;
    this.statements = statements;
  }

  /** Reads a block, or any other statement as a block of one. */
  Stmt.Block read(TreePath parent, @Nullable Tree child) {
    if (child == null) {
      return Stmt.Block.of();
    }
    TreePath path = new TreePath(parent, child);
    return child instanceof BlockTree block
        ? read(
            path, block.getStatements(), body.afterOpeningBrace(block), body.atClosingBrace(block))
        : Stmt.Block.of(statements.apply(path));
  }

  /** Reads the statements of a case, which has no braces to find its first comment by. */
  Stmt.Block readGroup(TreePath arm, List<? extends StatementTree> group) {
    return group.isEmpty()
        ? Stmt.Block.of()
        : read(arm, group, body.start(group.get(0)), body.end(group.get(group.size() - 1)));
  }

  private Stmt.Block read(
      TreePath parent, List<? extends StatementTree> trees, int start, int end) {
    Set<Element> outerClasses = new HashSet<>(body.projection().localClasses().keySet());
    List<Stmt> read = new ArrayList<>();
    int position = start;
    for (StatementTree tree : trees) {
      addComments(copier.comments(position, body.start(tree)), read);
      position = body.end(tree);
      boolean isOurs =
          tree instanceof VariableTree variable
              && variable.getName().contentEquals(ScratchSource.ELEMENT);
      if (!isOurs && !(tree instanceof EmptyStatementTree)) {
        read.add(statements.apply(new TreePath(parent, tree)));
      }
    }
    addComments(copier.comments(position, end), read);
    body.projection().localClasses().keySet().retainAll(outerClasses);
    return new Stmt.Block(read);
  }

  /** A comment that ends a statement's line stays there, or else goes above that statement. */
  private static void addComments(String gap, List<Stmt> read) {
    if (gap.isBlank()) {
      return;
    }
    List<String> lines = new ArrayList<>(gap.lines().map(String::strip).toList());
    if (!read.isEmpty() && !lines.isEmpty() && lines.get(0).startsWith("//")) {
      String comment = lines.remove(0);
      int last = read.size() - 1;
      if (read.get(last) instanceof Stmt.Copied copied) {
        read.set(last, new Stmt.Copied(Code.of(copied.code(), " ", comment), copied.completes()));
      } else {
        read.add(last, new Stmt.Comment(comment));
      }
    }
    String rest =
        lines.stream()
            .map(line -> line.startsWith("*") ? " " + line : line)
            .collect(joining("\n"))
            .strip();
    if (!rest.isEmpty()) {
      read.add(new Stmt.Comment(rest));
    }
  }
}
