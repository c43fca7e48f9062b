package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import java.util.List;

/**
 * Moves a loop's condition or updates into its body, where they need statements of their own: to
 * suspend, or to copy a variable for a lambda.
 *
 * <pre>{@code
 * while (await(c)) S       →  while (true) { if (!await(c)) break; S }
 * do S while (await(c));   →  while (true) { body: { S } if (!await(c)) break; }
 * for (; c; await(u)) S    →  while (c) { body: { S } await(u); }
 * for (; ; u) S            →  while (true) { body: { S } u; }
 * }</pre>
 *
 * <p>Inside {@code body}, {@code continue} becomes {@code break body}.
 */
final class LoopHeads extends Rewriter {
  private final Suspensions suspensions = new Suspensions();

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = original.rebuild(this);
    if (statement instanceof Stmt.DoLoop loop && needsStatements(new Stmt.Eval(loop.condition()))) {
      Stmt test = leaveUnless(loop.condition(), loop.target());
      return new Stmt.Loop(loop.target(), null, then(loop.body(), loop.target(), test), List.of());
    }
    if (!(statement instanceof Stmt.Loop loop)) {
      return statement;
    }
    Code condition = loop.condition();
    Stmt.Block body = loop.body();
    List<Stmt> updates = loop.updates();
    Stmt allUpdates = new Stmt.Sequence(updates);
    boolean movesCondition = condition != null && needsStatements(new Stmt.Eval(condition));
    boolean endless = condition == null || movesCondition;
    if (!updates.isEmpty() && (endless || needsStatements(allUpdates))) {
      body = then(body, loop.target(), allUpdates);
      updates = List.of();
    }
    if (condition != null && movesCondition) {
      body = Stmt.Block.of(leaveUnless(condition, loop.target()), body);
      condition = null;
    }
    return new Stmt.Loop(loop.target(), condition, body, updates);
  }

  private boolean needsStatements(Stmt head) {
    return suspensions.in(head) || Mentions.captures(head);
  }

  private static Stmt leaveUnless(Code condition, Target loop) {
    return Stmt.when(condition.negated(), Stmt.Jump.leave(loop));
  }

  private static Stmt.Block then(Stmt.Block body, Target loop, Stmt tail) {
    Target end = Target.unlabelled("body");
    Stmt redirected =
        replaceJumps(
            body, jump -> jump.continues() && jump.target() == loop ? jump.redirect(end) : jump);
    boolean continues = Mentions.jumpsTo(end, redirected);
    return Stmt.Block.of(
        continues ? new Stmt.Labelled(end, Stmt.Block.of(redirected)) : body, tail);
  }
}
