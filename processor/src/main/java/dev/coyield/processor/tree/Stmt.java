package dev.coyield.processor.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement. Only those that contain a suspension are taken apart; any other is {@link Copied}.
 */
public sealed interface Stmt {
  /** A copy with the code and statements directly inside this one rewritten, in source order. */
  Stmt rebuild(Rewriter rewriter);

  static Stmt assign(Variable variable, Object value) {
    return new Eval(Code.of(variable.written(), " = ", value));
  }

  static Stmt when(Code condition, Stmt... body) {
    return new If(condition, Block.of(body), Block.of());
  }

  static Stmt sequence(Stmt... statements) {
    return new Sequence(List.of(statements));
  }

  static Stmt throwing(Object exception) {
    return new Copied(Code.of("throw ", exception, ";"), false);
  }

  /** A statement that a jump can aim at. */
  sealed interface Breakable extends Stmt {
    Target target();
  }

  /** A whole statement as text. {@code completes} is the JLS's "can complete normally". */
  record Copied(Code code, boolean completes) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Copied(rewriter.code(code), completes);
    }
  }

  /** Comments between two statements. */
  record Comment(String text) implements Stmt {
    /** Ends each case of a generated switch from which control can run into the next. */
    public static final Comment FALL_THROUGH = new Comment("// fall through");

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return this;
    }
  }

  /** An expression statement. */
  record Eval(Code expression) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Eval(rewriter.code(expression));
    }
  }

  /** The declaration of one variable. */
  record Declare(Variable variable, @Nullable Code value) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Declare(variable, rewriter.optional(value));
    }
  }

  /** The declaration of a local class, record, enum or interface. */
  record DeclareClass(LocalClass declared, Code code) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new DeclareClass(declared, rewriter.code(code));
    }
  }

  /** Statements without a scope of their own: a {@link Block} splices them into its list. */
  record Sequence(List<Stmt> statements) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Sequence(rewriter.each(statements));
    }
  }

  /** Statements with a scope of their own. */
  record Block(List<Stmt> statements) implements Stmt {
    public Block {
      List<Stmt> flat = new ArrayList<>();
      splice(statements, flat);
      statements = Collections.unmodifiableList(flat);
    }

    public static Block of(Stmt... statements) {
      return statements.length == 1 && statements[0] instanceof Block block
          ? block
          : new Block(List.of(statements));
    }

    private static void splice(List<Stmt> statements, List<Stmt> flat) {
      for (Stmt statement : statements) {
        if (statement instanceof Sequence sequence) {
          splice(sequence.statements, flat);
        } else {
          flat.add(statement);
        }
      }
    }

    /** The statements, to be spliced into another block. */
    public Stmt contents() {
      return new Sequence(statements);
    }

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Block(rewriter.each(statements));
    }
  }

  /** {@code if}; a missing {@code else} is an empty block. */
  record If(Code condition, Block then, Block otherwise) implements Stmt {
    /** A chain of {@code else if} with more conditions is not written as one. */
    public static final int LONG_CHAIN = 64;

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new If(rewriter.code(condition), rewriter.block(then), rewriter.block(otherwise));
    }
  }

  /** {@code while}, or {@code for} without its initialiser. No condition means forever. */
  record Loop(Target target, @Nullable Code condition, Block body, List<Stmt> updates)
      implements Breakable {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Loop(
          target, rewriter.optional(condition), rewriter.block(body), rewriter.each(updates));
    }
  }

  /** {@code do}, with a condition that is not the constant {@code true}. */
  record DoLoop(Target target, Block body, Code condition) implements Breakable {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new DoLoop(target, rewriter.block(body), rewriter.code(condition));
    }
  }

  /** An enhanced {@code for}. {@code cursor} is the type of the array, or else of the iterator. */
  record ForEach(Target target, Variable element, Code source, Type cursor, Block body)
      implements Breakable {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new ForEach(target, element, rewriter.code(source), cursor, rewriter.block(body));
    }
  }

  /**
   * Stands around a for-each that closes the generator which it made.
   *
   * @param isCertain its source is a new generator. Otherwise only a run can tell if it makes one
   */
  record Closing(ForEach loop, boolean isCertain) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Closing((ForEach) rewriter.statement(loop), isCertain);
    }
  }

  /**
   * A loop over {@code Co.each(source)}.
   *
   * @param closes the source is a generator, which has to be stopped, and not a channel
   * @param site that of its {@link Suspend suspensions}
   */
  record Each(
      Target target,
      Variable element,
      Code source,
      Type cursor,
      boolean closes,
      int site,
      Block body)
      implements Breakable {
    public Each with(Code newSource, Block newBody) {
      return new Each(target, element, newSource, cursor, closes, site, newBody);
    }

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return with(rewriter.code(source), rewriter.block(body));
    }
  }

  /** Stands around a loop whose condition binds names when it is false. */
  record BindingLoop(Stmt loop) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new BindingLoop(rewriter.statement(loop));
    }
  }

  /** A block that {@code break} can leave. */
  record Labelled(Target target, Block body) implements Breakable {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Labelled(target, rewriter.block(body));
    }
  }

  /**
   * One case of a switch. {@code labels} runs from {@code case} or {@code default} to the guard.
   */
  record Case(Code labels, @Nullable Code guard, Block body) {
    public Case withBody(Block newBody) {
      return new Case(labels, guard, newBody);
    }
  }

  /** What the labels of a switch ask of it. */
  enum Matching {
    /** Constants alone, which need not cover every value. */
    CONSTANTS,
    CONSTANTS_AND_DEFAULT,
    /** Patterns or {@code null}, or coverage that javac has to check. */
    EXHAUSTIVE
  }

  /** A switch statement. */
  record Switch(
      Target target, Code selector, Type type, Matching matching, boolean arrows, List<Case> cases)
      implements Breakable {
    public Switch with(Code newSelector, List<Case> newCases) {
      return new Switch(target, newSelector, type, matching, arrows, newCases);
    }

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return with(
          rewriter.code(selector),
          cases.stream()
              .map(
                  arm ->
                      new Case(
                          rewriter.code(arm.labels),
                          rewriter.optional(arm.guard),
                          rewriter.block(arm.body)))
              .toList());
    }
  }

  /** A {@code catch} clause. */
  record Catch(Code types, Variable parameter, Block body) {
    public Catch withBody(Block newBody) {
      return new Catch(types, parameter, newBody);
    }
  }

  /**
   * {@code try} without resources.
   *
   * @param end its last closing brace, which stands for the machinery that follows
   */
  record Try(Block body, List<Catch> catches, @Nullable Block finalizer, Part.Line end)
      implements Stmt {
    /** The closing that its {@code finally} consists of, or null. */
    public @Nullable Close close() {
      return finalizer != null
              && finalizer.statements().size() == 1
              && finalizer.statements().get(0) instanceof Close close
          ? close
          : null;
    }

    public Try with(Block newBody, List<Catch> newCatches, @Nullable Block newFinalizer) {
      return new Try(newBody, newCatches, newFinalizer, end);
    }

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return with(
          rewriter.block(body),
          catches.stream()
              .map(
                  clause ->
                      new Catch(
                          rewriter.code(clause.types),
                          clause.parameter,
                          rewriter.block(clause.body)))
              .toList(),
          finalizer == null ? null : rewriter.block(finalizer));
    }
  }

  /** {@code try} with one resource and no handler. */
  record Using(Variable resource, Code value, Block body, int openingLine, int closingLine)
      implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Using(
          resource, rewriter.code(value), rewriter.block(body), openingLine, closingLine);
    }
  }

  /**
   * The closing of a resource, as the only statement of a {@code finally}.
   *
   * @param opening the line of the {@code try}, where javac catches what the body throws
   * @param ifAny the variable of a loop's generator, if most runs leave it null
   */
  record Close(Code resource, Part.Line opening, @Nullable Variable ifAny) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Close(rewriter.code(resource), opening, ifAny);
    }
  }

  /** {@code assert}. */
  record Assert(Code condition, @Nullable Code detail) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Assert(rewriter.code(condition), rewriter.optional(detail));
    }
  }

  /**
   * A break, continue, yield or return statement.
   *
   * @param value what is yielded or returned
   * @param mayBeCancelled the jump starts in a {@code try} inside a {@code finally}, so it can be
   *     called off while an earlier jump is still on its way
   * @param line where the user wrote it, or null if lowering made it
   */
  record Jump(
      Target target,
      boolean continues,
      @Nullable Code value,
      boolean mayBeCancelled,
      Part.@Nullable Line line)
      implements Stmt {
    /** The {@code return} that a stop acts as. Those that the user wrote have a line. */
    public static final Jump STOP = leave(Target.METHOD);

    public static Jump leave(Target target) {
      return new Jump(target, false, null, false, null);
    }

    public static Jump repeat(Target loop) {
      return new Jump(loop, true, null, false, null);
    }

    public Jump withValue(@Nullable Code newValue) {
      return new Jump(target, continues, newValue, mayBeCancelled, line);
    }

    public Jump withLine(Part.@Nullable Line newLine) {
      return new Jump(target, continues, value, mayBeCancelled, newLine);
    }

    /** A {@code break} to another target, which stands in for this jump. */
    public Jump redirect(Target other) {
      return new Jump(other, false, null, mayBeCancelled, line);
    }

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      Part.Line newLine = line == null ? null : rewriter.line(line);
      return new Jump(target, continues, rewriter.optional(value), mayBeCancelled, newLine);
    }
  }

  /**
   * A suspension. Points count from 1, once numbered.
   *
   * @param site where its call or its {@code return} ends in the source, which tells it from others
   */
  record Suspend(Suspension kind, @Nullable Code operand, Part.Line from, int site, int point)
      implements Stmt {
    public Suspend(Suspension kind, @Nullable Code operand, int line, int site) {
      this(kind, operand, new Part.Line(line), site, 0);
    }

    public int line() {
      return from.number();
    }

    /** The mark of its code. A breakpoint on a loop's head is not hit again for the closing. */
    public Part.Line mark() {
      return kind == Suspension.CLOSE_LOOP ? Part.Line.NONE : from;
    }

    public Suspend withOperand(@Nullable Code newOperand) {
      return new Suspend(kind, newOperand, from, site, point);
    }

    public Suspend numbered(int newPoint) {
      return new Suspend(kind, operand, from, site, newPoint);
    }

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      Part.Line newFrom = rewriter.line(from);
      return new Suspend(kind, rewriter.optional(operand), newFrom, site, point);
    }
  }

  /** Statements that run in one go: none suspends, except that the last may be a suspension. */
  record Run(Block body) implements Stmt {
    /** The suspension that ends this run, or null. */
    public @Nullable Suspend suspension() {
      List<Stmt> all = body.statements();
      return !all.isEmpty() && all.get(all.size() - 1) instanceof Suspend last ? last : null;
    }

    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Run(rewriter.block(body));
    }
  }

  /** Declarations that every resume passes through, so that the rest of the block can name them. */
  record Unguarded(Block body) implements Stmt {
    @Override
    public Stmt rebuild(Rewriter rewriter) {
      return new Unguarded(rewriter.block(body));
    }
  }
}
