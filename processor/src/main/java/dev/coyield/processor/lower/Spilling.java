package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Purpose;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes suspensions out of expressions, keeping the order of evaluation.
 *
 * <pre>{@code
 * hit(aim(), await(power));   →  aim = aim(); await power; hit(aim, awaited());
 * ok = ready && await(go);    →  both = ready; if (both) { await go; both = awaited(); } ok = both;
 * hp[i()] -= await(blow);     →  i = i(); before = hp[i]; await blow; hp[i] = before - awaited();
 * }</pre>
 */
final class Spilling extends Rewriter {

  private final Names names;
  private final Suspensions suspensions = new Suspensions();

  /** What has to run before the statement that is being rewritten. */
  private List<Stmt> before = new ArrayList<>();

  /** The last mark that was passed. What is moved out of a line takes its mark along. */
  private Part.Line here = Part.Line.NONE;

  Spilling(Names names) {
    this.names = names;
  }

  @Override
  public Part.Line line(Part.Line line) {
    here = line;
    return line;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (!suspensions.in(statement)) {
      return statement;
    }
    List<Stmt> outer = before;
    List<Stmt> own = new ArrayList<>();
    before = own;
    Stmt rest = spill(statement);
    before = outer;
    own.add(rest);
    return own.size() == 1 ? rest : new Stmt.Sequence(own);
  }

  private Stmt spill(Stmt statement) {
    if (statement instanceof Stmt.Eval eval
        && eval.expression().sole() instanceof Part.Await await) {
      here = requireNonNull(eval.expression().firstLine());
      suspendFor(operandOf(await), await);
      return Stmt.sequence();
    }
    if (statement instanceof Stmt.Declare declare
        && declare.value() != null
        && declare.value().sole() instanceof Part.Await await
        && await.type().equals(declare.variable().type())
        && isSpelled(await.type())) {
      Part.Line line = requireNonNull(declare.value().firstLine()).at(await.line());
      here = line;
      suspendFor(operandOf(await), await);
      return new Stmt.Declare(declare.variable(), Code.of(line, "awaited()"));
    }
    Stmt rest = statement.rebuild(this);
    // The head of a statement that suspends has no room for the copies that a lambda needs.
    if (rest instanceof Stmt.If choice
        && suspensions.in(choice)
        && Mentions.captures(new Stmt.Eval(choice.condition()))) {
      Variable test = save("test", KnownTypes.BOOLEAN, choice.condition());
      Code marked = Code.of(test).from(choice.condition().firstLine());
      return new Stmt.If(marked, choice.then(), choice.otherwise());
    }
    return rest;
  }

  private static boolean isSpelled(Type type) {
    return !(type instanceof Type.Inferred || type instanceof Type.Intersection);
  }

  /** Returns what is left of the code once all up to its last suspension has run. */
  @Override
  public Object part(Part part) {
    if (part instanceof Part.Line line) {
      return line(line);
    }
    int startLine = here.number();
    Object rest = restOf(part);
    return here.number() == startLine ? rest : Code.of(rest, here);
  }

  private Object restOf(Part part) {
    if (part instanceof Part.Operand operand) {
      Code value = code(operand.code());
      if (value.sole() instanceof Part.Use use
          && use.variable().role() == Variable.Role.TEMPORARY
          && use.variable().type().equals(operand.type())
          && !operand.checksNull()) {
        return value;
      }
      Variable saved =
          save(new Purpose.Operand(operand.nameHint(), operand.site()), operand.type(), value);
      if (operand.checksNull()) {
        before.add(
            new Stmt.Eval(Code.of(here, KnownTypes.OBJECTS, ".requireNonNull(", saved, ")")));
      }
      return saved;
    } else if (part instanceof Part.Effect effect) {
      before.add(new Stmt.Eval(Code.of(here, effect.call())));
      return Code.EMPTY;
    } else if (part instanceof Part.Await await) {
      return await(await);
    } else if (part instanceof Part.Logical logical) {
      return logical(logical);
    } else if (part instanceof Part.Conditional conditional) {
      return conditional(conditional);
    } else if (part instanceof Part.Update update) {
      return update(update);
    } else if (part instanceof Part.SwitchValue value) {
      return switchValue(value);
    }
    return part;
  }

  private Code await(Part.Await await) {
    Code operand = operandOf(await);
    if (await.type() instanceof Type.Inferred) {
      Variable witness = save("awaitable", new Type.Inferred(KnownTypes.OBJECT), operand);
      suspendFor(Code.of(witness), await);
      return Code.of(KnownTypes.STEPS, ".resultOf(", witness, ", awaited())");
    }
    suspendFor(operand, await);
    return await.type() instanceof Type.Intersection
        ? Code.of("((", await.type(), ") awaited())")
        : Code.of("this.<", await.type(), ">awaited()");
  }

  private Code operandOf(Part.Await await) {
    Code operand = code(await.operand());
    Type type = await.operandType();
    return type == null ? operand : Code.of(save("awaitable", type, operand));
  }

  private void suspendFor(Code operand, Part.Await await) {
    before.add(new Stmt.Suspend(await.kind(), operand, here.at(await.line()), await.site(), 0));
  }

  private Variable logical(Part.Logical logical) {
    Variable result =
        save(logical.isAnd() ? "both" : "either", KnownTypes.BOOLEAN, code(logical.left()));
    Code undecided = logical.isAnd() ? Code.of(result) : Code.of(result).negated();
    addSpilled(Stmt.when(undecided.from(here), Stmt.assign(result, logical.right())));
    return result;
  }

  private Variable conditional(Part.Conditional conditional) {
    Variable result = save("choice", conditional.type(), null);
    addSpilled(
        new Stmt.If(
            conditional.test(),
            Stmt.Block.of(Stmt.assign(result, conditional.ifTrue())),
            Stmt.Block.of(Stmt.assign(result, conditional.ifFalse()))));
    return result;
  }

  private Code update(Part.Update update) {
    Code place = code(update.place());
    Code read = place.sole() instanceof Part.Use use ? Code.of(use.variable()) : place;
    Variable old = save("before", update.type(), read.from(here));
    Code value = Code.of(old, " ", update.operator(), " ", code(update.value()).asPrimary());
    return update.narrows()
        ? Code.of(place, " = (", update.type(), ") (", value, ")")
        : Code.of(place, " = ", value);
  }

  private Variable switchValue(Part.SwitchValue value) {
    Variable result = save("choice", value.type(), null);
    Stmt body =
        Trampolines.around(
            statement(value.body()), jump -> jump.target() == value.exit(), value.type(), names);
    body =
        replaceJumps(
            body,
            jump ->
                jump.target() == value.exit() && jump.value() != null
                    ? Stmt.sequence(
                        Stmt.assign(result, jump.value().from(jump.line())),
                        jump.withValue(null).withLine(null))
                    : jump);
    before.add(LastBreaks.labelled(value.exit(), Stmt.Block.of(body)));
    return result;
  }

  private void addSpilled(Stmt statement) {
    Stmt spilled = statement(statement);
    before.add(spilled);
  }

  private Variable save(String hint, Type type, @Nullable Code value) {
    return save(new Purpose.Operand(hint, -1), type, value);
  }

  private Variable save(Purpose.Operand purpose, Type type, @Nullable Code value) {
    Variable variable = names.temporary(purpose.hint(), type, purpose);
    before.add(new Stmt.Declare(variable, value));
    return variable;
  }
}
