package dev.coyield.processor.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One piece of {@link Code}. */
public sealed interface Part {
  /** A copy with the code and statements inside this part rewritten. */
  default Part rebuild(Rewriter rewriter) {
    return this;
  }

  /** Text that is written as it is. */
  record Text(String text) implements Part {}

  /**
   * Says that what follows comes from this line of the user's file.
   *
   * @param visible the locals that are in scope there and have a value, once lowering has begun
   */
  record Line(int number, List<Variable> visible) implements Part {
    /** At the start of a line of copied code, says that the line now holds only machinery. */
    public static final Line NONE = new Line(0);

    public Line(int number) {
      this(number, List.of());
    }

    /** Another line of the same statement. */
    public Line at(int otherNumber) {
      return new Line(otherNumber, visible);
    }

    @Override
    public Part rebuild(Rewriter rewriter) {
      return rewriter.line(this);
    }
  }

  /** A comment that ends the line and names this line of the user's file. */
  record Location(int line) implements Part {}

  /** The name of a type. */
  record TypeUse(Type type) implements Part {}

  /** How a variable is used. */
  enum Access {
    READ,
    WRITE,
    /** Read from inside a lambda or a local class. */
    CAPTURE
  }

  /** The name of a variable. */
  record Use(Variable variable, Access access) implements Part {}

  /** The name of the machine's field in which a variable lives. */
  record Field(String name) implements Part {}

  /** The name that a pattern declares. */
  record Binding(Variable variable) implements Part {}

  /** The start of an {@code instanceof} that declares these bindings. */
  record TestStart(List<Variable> bindings) implements Part {}

  /** The end of an {@code instanceof} that declares these bindings. */
  record TestEnd(List<Variable> bindings) implements Part {}

  /** A loop in copied code, with its labels, whose condition binds names when it is false. */
  record BindingLoop(Code code, boolean completes) implements Part {
    @Override
    public Part rebuild(Rewriter rewriter) {
      return new BindingLoop(rewriter.code(code), completes);
    }
  }

  /**
   * A jump out of copied code.
   *
   * @param blocked a copied {@code finally} on its way cannot complete, so it never arrives
   * @param needsLabel it leaves a copied loop or switch
   * @param leavesTry it leaves a copied {@code try}, whose clean-up may call it off
   */
  record Exit(Stmt statement, boolean blocked, boolean needsLabel, boolean leavesTry)
      implements Part {
    @Override
    public Part rebuild(Rewriter rewriter) {
      return new Exit(rewriter.statement(statement), blocked, needsLabel, leavesTry);
    }
  }

  /**
   * A value that is computed before a later suspension of the same expression.
   *
   * @param site where it ends in the source
   */
  record Operand(Code code, Type type, String nameHint, boolean checksNull, int site)
      implements Part {
    @Override
    public Part rebuild(Rewriter rewriter) {
      return new Operand(rewriter.code(code), type, nameHint, checksNull, site);
    }
  }

  /**
   * A call that has to happen before a later suspension of the same expression. It has no value.
   */
  record Effect(String call) implements Part {}

  /** {@code Co.await}. An {@code operandType} is given where the operand needs a target type. */
  record Await(
      Suspension kind, Code operand, @Nullable Type operandType, Type type, int line, int site)
      implements Part {
    @Override
    public Part rebuild(Rewriter rewriter) {
      return new Await(kind, rewriter.code(operand), operandType, type, line, site);
    }
  }

  /** {@code &&} or {@code ||} whose right side suspends. */
  record Logical(Code left, boolean isAnd, Code right) implements Part {
    @Override
    public Part rebuild(Rewriter rewriter) {
      return new Logical(rewriter.code(left), isAnd, rewriter.code(right));
    }
  }

  /** {@code ?:} with a branch that suspends. */
  record Conditional(Code test, Code ifTrue, Code ifFalse, Type type) implements Part {
    @Override
    public Part rebuild(Rewriter rewriter) {
      return new Conditional(
          rewriter.code(test), rewriter.code(ifTrue), rewriter.code(ifFalse), type);
    }
  }

  /** A compound assignment whose right side suspends. {@code type} is that of the old value. */
  record Update(Code place, String operator, Code value, Type type, boolean narrows)
      implements Part {
    @Override
    public Part rebuild(Rewriter rewriter) {
      return new Update(rewriter.code(place), operator, rewriter.code(value), type, narrows);
    }
  }

  /** A switch expression that suspends. Each {@code yield} is a jump to {@code exit}. */
  record SwitchValue(Stmt body, Target exit, Type type) implements Part {
    @Override
    public Part rebuild(Rewriter rewriter) {
      return new SwitchValue(rewriter.statement(body), exit, type);
    }
  }
}
