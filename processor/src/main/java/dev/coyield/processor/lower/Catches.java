package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves a handler that suspends out of its {@code catch}, which a resume cannot enter.
 *
 * <pre>{@code
 * try { S } catch (E e) { H }   →  caught = 0;
 *                                  try { S } catch (E thrown) { e = thrown; caught = 1; }
 *                                  if (caught == 1) { H }
 * }</pre>
 */
final class Catches extends Rewriter {
  private final Names names;
  private final Suspensions suspensions = new Suspensions();

  Catches(Names names) {
    this.names = names;
  }

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = original.rebuild(this);
    if (!(statement instanceof Stmt.Try attempt)
        || attempt.catches().stream().noneMatch(clause -> suspensions.in(clause.body()))) {
      return statement;
    }
    Variable caught = names.temporary("caught", KnownTypes.INT);
    List<Stmt.Catch> catches = new ArrayList<>();
    List<Stmt> handlers = new ArrayList<>();
    for (Stmt.Catch clause : attempt.catches()) {
      if (!suspensions.in(clause.body())) {
        catches.add(clause);
        continue;
      }
      int number = handlers.size() + 1;
      Variable thrown = names.temporary("thrown", clause.parameter().type());
      Stmt keep =
          Mentions.in(clause.body()).contains(clause.parameter())
              ? Stmt.assign(clause.parameter(), thrown)
              : Stmt.sequence();
      catches.add(
          new Stmt.Catch(clause.types(), thrown, Stmt.Block.of(keep, Stmt.assign(caught, number))));
      handlers.add(Stmt.when(Code.of(caught, " == ", number), clause.body()));
    }
    Stmt lowered =
        Stmt.sequence(
            new Stmt.Declare(caught, Code.of(0)),
            new Stmt.Try(attempt.body(), catches, null),
            new Stmt.Sequence(handlers));
    return attempt.finalizer() == null
        ? lowered
        : new Stmt.Try(Stmt.Block.of(lowered), List.of(), attempt.finalizer());
  }
}
