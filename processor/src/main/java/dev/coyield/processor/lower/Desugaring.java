package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.List;

/**
 * Spells out the statements that hide a variable or a branch.
 *
 * <pre>{@code
 * try (R r = v) { S }   →  R r = v; try { S } finally { close r; }
 *
 * assert c : d;         →  boolean enabled = false; assert enabled = true;
 *                          if (enabled) { if (!c) throw new AssertionError(d); }
 * }</pre>
 */
final class Desugaring extends Rewriter {
  private final Names names;

  Desugaring(Names names) {
    this.names = names;
  }

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = original.rebuild(this);
    if (statement instanceof Stmt.Using using) {
      return using(using);
    } else if (statement instanceof Stmt.Assert assertion) {
      return assertion(assertion);
    } else if (statement instanceof Stmt.Labelled labelled
        && !Mentions.jumpsTo(labelled.target(), labelled.body())) {
      return withoutLabel(labelled.body());
    }
    return statement;
  }

  /** A label that only names a point for saved games should not cost a guard of its own. */
  private static Stmt withoutLabel(Stmt.Block body) {
    boolean declaresNothing =
        body.statements().stream()
            .allMatch(each -> each instanceof Stmt.Suspend || each instanceof Stmt.Eval);
    return declaresNothing ? body.contents() : body;
  }

  private static Stmt using(Stmt.Using using) {
    Part.Line closing = requireNonNull(using.value().firstLine()).at(using.closingLine());
    Stmt close =
        new Stmt.Close(Code.of(closing, using.resource()), closing.at(using.openingLine()), null);
    return Stmt.Block.of(
        new Stmt.Declare(using.resource(), using.value()),
        new Stmt.Try(using.body(), List.of(), Stmt.Block.of(close), closing));
  }

  private Stmt assertion(Stmt.Assert assertion) {
    Variable enabled = names.unsaved("assertionsEnabled", KnownTypes.BOOLEAN);
    Part.Line line = requireNonNull(assertion.condition().firstLine());
    Code detail = assertion.detail() == null ? Code.EMPTY : assertion.detail();
    Code probe = Code.of(line, "assert ", enabled.written(), " = true; // Runs only with -ea.");
    Code error = Code.of(line, "new ", KnownTypes.ASSERTION_ERROR, "(", detail, ")");
    return Stmt.sequence(
        new Stmt.Declare(enabled, Code.of("false")),
        new Stmt.Copied(probe, true),
        Stmt.when(
            Code.of(enabled).from(line),
            Stmt.when(assertion.condition().negated(), Stmt.throwing(error))));
  }
}
