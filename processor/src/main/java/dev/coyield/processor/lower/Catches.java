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
 * try { S } catch (E e) { H }   →  boolean caught = false;
 *                                  try { S } catch (E thrown) { e = thrown; caught = true; }
 *                                  if (caught) { H }
 * }</pre>
 *
 * <p>The flag is never saved, as a resume finds the handler from its point. It is left out where
 * control can get past the {@code try} only through that handler.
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
    List<Stmt.Catch> staying =
        attempt.catches().stream().filter(clause -> !suspensions.in(clause.body())).toList();
    boolean needsFlags =
        staying.size() < attempt.catches().size() - 1
            || Reachability.completes(attempt.with(attempt.body(), staying, null));
    List<Stmt> flags = new ArrayList<>();
    List<Stmt.Catch> catches = new ArrayList<>();
    List<Stmt> handlers = new ArrayList<>();
    for (Stmt.Catch clause : attempt.catches()) {
      if (!suspensions.in(clause.body())) {
        catches.add(clause);
        continue;
      }
      List<Stmt> notes = new ArrayList<>();
      Variable thrown = names.temporary("thrown", clause.parameter().type());
      if (Mentions.in(clause.body()).contains(clause.parameter())) {
        notes.add(Stmt.assign(clause.parameter(), thrown));
      }
      Stmt handler = clause.body();
      if (needsFlags) {
        Variable caught = names.unsaved("caught", KnownTypes.BOOLEAN);
        flags.add(new Stmt.Declare(caught, Code.of("false")));
        notes.add(Stmt.assign(caught, "true"));
        handler = Stmt.when(Code.of(caught).from(attempt.end()), handler);
      }
      notes.add(new Stmt.Comment("// The handler suspends, so it follows the try."));
      catches.add(new Stmt.Catch(clause.types(), thrown, new Stmt.Block(notes)));
      handlers.add(
          Comments.quoting(Code.of("catch (", clause.types(), " ", clause.parameter(), ")")));
      handlers.add(handler);
    }
    Stmt lowered =
        Stmt.Block.of(
            new Stmt.Sequence(flags),
            attempt.with(attempt.body(), catches, null),
            new Stmt.Sequence(handlers));
    return attempt.finalizer() == null
        ? lowered
        : attempt.with(Stmt.Block.of(lowered), List.of(), attempt.finalizer());
  }
}
