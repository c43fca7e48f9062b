package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.List;

/**
 * Spells out the statements that hide a variable or a branch.
 *
 * <pre>{@code
 * for (T x : xs) S      →  for (Iterator<T> it = xs.iterator(); it.hasNext(); ) { T x = it.next(); S }
 *
 * try (R r = v) { S }   →  R r = v; Throwable failure = null;
 *                          try { S } catch (Throwable t) { throw failure = t; }
 *                          finally { closeResource(r, failure); }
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
    if (statement instanceof Stmt.ForEach loop) {
      return loop.cursor().approximated() instanceof Type.Array
          ? overArray(loop)
          : overIterable(loop);
    } else if (statement instanceof Stmt.Using using) {
      return using(using);
    } else if (statement instanceof Stmt.Assert assertion) {
      return assertion(assertion);
    }
    return statement;
  }

  private Stmt overArray(Stmt.ForEach loop) {
    Variable array = names.temporary(loop.element().name() + "Array", loop.cursor());
    Variable index = names.temporary(loop.element().name() + "Index", KnownTypes.INT);
    return Stmt.sequence(
        new Stmt.Declare(array, loop.source()),
        new Stmt.Declare(index, Code.of(0)),
        new Stmt.Loop(
            loop.target(),
            Code.of(lineOf(loop), index, " < ", array, ".length"),
            bodyWith(loop, Code.of(array, "[", index, "]")),
            List.of(new Stmt.Eval(Code.of(index.written(), "++")))));
  }

  private Stmt overIterable(Stmt.ForEach loop) {
    Variable iterator = names.temporary(loop.element().name() + "Iterator", loop.cursor());
    return Stmt.sequence(
        new Stmt.Declare(iterator, Code.of(loop.source().asPrimary(), ".iterator()")),
        new Stmt.Loop(
            loop.target(),
            Code.of(lineOf(loop), iterator, ".hasNext()"),
            bodyWith(loop, Code.of(iterator, ".next()")),
            List.of()));
  }

  private static Stmt.Block bodyWith(Stmt.ForEach loop, Code next) {
    return Stmt.Block.of(
        new Stmt.Declare(loop.element(), Code.of(lineOf(loop), next)), loop.body().contents());
  }

  private static Code lineOf(Stmt.ForEach loop) {
    return new Code(
        loop.source().parts().stream().filter(Part.Line.class::isInstance).limit(1).toList());
  }

  private Stmt using(Stmt.Using using) {
    Variable failure = names.temporary("failure", KnownTypes.THROWABLE);
    Variable thrown = names.temporary("thrown", KnownTypes.THROWABLE);
    // Throwing `failure` and not `thrown` keeps javac from narrowing what outer clauses may catch.
    Stmt.Block record = Stmt.Block.of(Stmt.assign(failure, thrown), Stmt.throwing(failure));
    Code close =
        Code.of(
            new Part.Line(using.closingLine()),
            "closeResource(",
            using.resource(),
            ", ",
            failure,
            ")");
    return Stmt.Block.of(
        new Stmt.Declare(using.resource(), using.value()),
        new Stmt.Declare(failure, Code.of("null")),
        new Stmt.Try(
            using.body(),
            List.of(new Stmt.Catch(Code.of(KnownTypes.THROWABLE), thrown, record)),
            Stmt.Block.of(new Stmt.Eval(close))));
  }

  private Stmt assertion(Stmt.Assert assertion) {
    Variable enabled = names.temporary("assertionsEnabled", KnownTypes.BOOLEAN);
    Code detail = assertion.detail() == null ? Code.EMPTY : assertion.detail();
    return Stmt.sequence(
        new Stmt.Declare(enabled, Code.of("false")),
        new Stmt.Copied(Code.of("assert ", enabled.written(), " = true;"), true),
        Stmt.when(
            Code.of(enabled),
            Stmt.when(
                Code.of("!", assertion.condition().asPrimary()),
                Stmt.throwing(Code.of("new ", KnownTypes.ASSERTION_ERROR, "(", detail, ")")))));
  }
}
