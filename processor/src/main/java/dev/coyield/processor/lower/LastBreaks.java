package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Leaves out a generated {@code break} that only goes where control would go anyway.
 *
 * <pre>{@code
 * done: { if (c) { a; break done; } else { b; break done; } }   →  done: { if (c) { a; } else { b; } }
 * }</pre>
 */
final class LastBreaks {
  private final Target target;

  private LastBreaks(Target target) {
    this.target = target;
  }

  /** The body without such breaks. It gets the label only if other breaks are left. */
  static Stmt labelled(Target target, Stmt.Block body) {
    Stmt.Block rest = new LastBreaks(target).block(body);
    return Mentions.jumpsTo(target, rest) ? new Stmt.Labelled(target, rest) : rest;
  }

  private Stmt.Block block(Stmt.Block block) {
    List<Stmt> statements = new ArrayList<>(block.statements());
    if (!statements.isEmpty()) {
      int last = statements.size() - 1;
      statements.set(last, statement(statements.get(last)));
    }
    return new Stmt.Block(statements);
  }

  private Stmt statement(Stmt last) {
    if (last instanceof Stmt.Jump jump && jump.target() == target && jump.line() == null) {
      return Stmt.sequence();
    } else if (last instanceof Stmt.Block block) {
      return block(block);
    } else if (last instanceof Stmt.If choice) {
      return new Stmt.If(choice.condition(), block(choice.then()), block(choice.otherwise()));
    } else if (last instanceof Stmt.Switch choice && choice.arrows()) {
      return choice.with(
          choice.selector(),
          choice.cases().stream().map(arm -> arm.withBody(block(arm.body()))).toList());
    } else if (last instanceof Stmt.Try attempt && attempt.finalizer() == null) {
      return attempt.with(
          block(attempt.body()),
          attempt.catches().stream().map(each -> each.withBody(block(each.body()))).toList(),
          null);
    }
    return last;
  }
}
