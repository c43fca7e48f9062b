package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Purpose;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.List;

/**
 * Spells out each kind of for-each.
 *
 * <pre>{@code
 * for (T x : list) S           →  it = list.iterator(); while (it.hasNext()) { T x = it.next(); S }
 *
 * for (T x : items) S          →  it = items.iterator(); made = Loops.madeBy(items, it);
 *                                 try { while (it.hasNext()) { ... } } finally { close made; }
 *
 * for (T x : Co.each(rows)) S  →  cursor = Steps.each(rows);
 *                                 try { while (await(cursor.next())) { T x = cursor.element(); S } }
 *                                 finally { await(cursor.close()); }
 * }</pre>
 */
final class ForEachLoops extends Rewriter {
  private final Names names;

  ForEachLoops(Names names) {
    this.names = names;
  }

  @Override
  public Stmt statement(Stmt original) {
    if (original instanceof Stmt.Closing closing) {
      return closing((Stmt.ForEach) closing.loop().rebuild(this), closing.isCertain());
    }
    Stmt statement = original.rebuild(this);
    if (statement instanceof Stmt.ForEach loop) {
      return loop.cursor().approximated() instanceof Type.Array
          ? overArray(loop)
          : overIterable(loop);
    }
    return statement instanceof Stmt.Each loop ? awaiting(loop) : statement;
  }

  private Stmt overArray(Stmt.ForEach loop) {
    Part.Line line = lineOf(loop.source());
    Variable array = cursor(loop.element(), "Array", loop.cursor());
    Variable index = cursor(loop.element(), "Index", KnownTypes.INT);
    return Stmt.sequence(
        new Stmt.Declare(array, loop.source()),
        new Stmt.Declare(index, Code.of(line, 0)),
        new Stmt.Loop(
            loop.target(),
            Code.of(line, index, " < ", array, ".length").with(Code.Precedence.CONJUNCTION),
            bodyWith(loop, Code.of(array, "[", index, "]")),
            List.of(new Stmt.Eval(Code.of(line, index.written(), "++")))));
  }

  private Stmt overIterable(Stmt.ForEach loop) {
    Variable iterator = cursor(loop.element(), "Iterator", loop.cursor());
    return Stmt.sequence(begin(iterator, loop.source()), walk(loop, iterator));
  }

  private Stmt closing(Stmt.ForEach loop, boolean isCertain) {
    Variable iterator = cursor(loop.element(), "Iterator", loop.cursor());
    if (isCertain) {
      Code generator = Code.of(KnownTypes.LOOPS, ".generator(", iterator, ")");
      return Stmt.sequence(
          begin(iterator, loop.source()),
          hiddenTry(walk(loop, iterator), new Stmt.Close(generator, Part.Line.NONE, null)));
    }
    Part.Line line = lineOf(loop.source());
    Stmt evaluation = Stmt.sequence();
    Code source = loop.source();
    if (!(source.sole() instanceof Part.Use)) {
      Variable value =
          names.temporary(loop.element().name() + "Source", new Type.Inferred(KnownTypes.OBJECT));
      evaluation = new Stmt.Declare(value, source);
      source = Code.of(value).from(line);
    }
    Variable made = cursor(loop.element(), "Generator", KnownTypes.AUTO_CLOSEABLE);
    return Stmt.sequence(
        evaluation,
        begin(iterator, source),
        new Stmt.Declare(made, Code.of(KnownTypes.LOOPS, ".madeBy(", source, ", ", iterator, ")")),
        hiddenTry(walk(loop, iterator), new Stmt.Close(Code.of(made), Part.Line.NONE, made)));
  }

  private static Stmt begin(Variable iterator, Code source) {
    return new Stmt.Declare(iterator, Code.of(source.asPrimary(), ".iterator()"));
  }

  private static Stmt walk(Stmt.ForEach loop, Variable iterator) {
    return new Stmt.Loop(
        loop.target(),
        Code.of(lineOf(loop.source()), iterator, ".hasNext()").with(Code.Precedence.PRIMARY),
        bodyWith(loop, Code.of(iterator, ".next()")),
        List.of());
  }

  private static Stmt.Block bodyWith(Stmt.ForEach loop, Code next) {
    return Stmt.Block.of(
        new Stmt.Declare(loop.element(), Code.of(lineOf(loop.source()), next)),
        loop.body().contents());
  }

  /** {@link Finalizers} completes the closing, as it declares the pending exception. */
  private Stmt awaiting(Stmt.Each each) {
    Part.Line line = lineOf(each.source());
    Variable cursor = cursor(each.element(), "Cursor", each.cursor());
    Stmt loop =
        new Stmt.Loop(
            each.target(),
            null,
            Stmt.Block.of(
                new Stmt.Suspend(
                    Suspension.NEXT_ELEMENT, Code.of(cursor, ".next()"), line, each.site(), 0),
                Stmt.when(
                    Code.of(line, "!this.<", KnownTypes.BOXED_BOOLEAN, ">awaited()"),
                    Stmt.Jump.leave(each.target())),
                new Stmt.Declare(each.element(), Code.of(line, cursor, ".element()")),
                each.body().contents()),
            List.of());
    Stmt close = new Stmt.Suspend(Suspension.CLOSE_LOOP, Code.of(cursor), line, each.site(), 0);
    return Stmt.sequence(
        new Stmt.Declare(cursor, Code.of(line, KnownTypes.STEPS, ".each(", each.source(), ")")),
        each.closes() ? hiddenTry(loop, close) : loop);
  }

  /** The user wrote no such statement, so it has no line. */
  private static Stmt hiddenTry(Stmt loop, Stmt close) {
    return new Stmt.Try(Stmt.Block.of(loop), List.of(), Stmt.Block.of(close), Part.Line.NONE);
  }

  private Variable cursor(Variable element, String part, Type type) {
    return names.temporary(element.name() + part, type, new Purpose.Cursor(element, part));
  }

  private static Part.Line lineOf(Code source) {
    return requireNonNull(source.firstLine());
  }
}
