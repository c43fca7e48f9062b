package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves each variable to the place that {@link Storage} chose for it.
 *
 * <pre>{@code
 * int hits = 0;                   →  hits = 0;
 * var p = new Object() { ... };   →  var p = at == 0 ? new Object() { ... } : null;
 *                                    if (at != 0) p = Steps.restore(pSaved);
 * class C {} ... C c = new C();   →  class C {} C c = Steps.restore(cSaved); ... c = new C();
 * yield;                          →  pSaved = p; cSaved = c; yield;
 * }</pre>
 */
final class Hoisting extends Rewriter {
  private final Storage storage;
  private final Method method;
  private final String at;

  /** What a suspension does first for the restored locals that are in scope. */
  private final List<Stmt> saves = new ArrayList<>();

  private boolean inTheOpen;

  Hoisting(Storage storage, Method method, String at) {
    this.storage = storage;
    this.method = method;
    this.at = at;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Unguarded open) {
      inTheOpen = true;
      Stmt.Block body = new Stmt.Block(each(open.body().statements()));
      inTheOpen = false;
      return new Stmt.Unguarded(body);
    } else if (statement instanceof Stmt.Suspend suspend && !saves.isEmpty()) {
      return afterSaves(suspend);
    }
    int outerSaves = saves.size();
    Stmt rebuilt = statement.rebuild(this);
    if (rebuilt instanceof Stmt.Block) {
      saves.subList(outerSaves, saves.size()).clear();
    } else if (rebuilt instanceof Stmt.Declare declare) {
      return declare(declare);
    } else if (rebuilt instanceof Stmt.DeclareClass type && inTheOpen) {
      List<Stmt> statements = new ArrayList<>(List.of(type));
      for (Variable variable : storage.localsAfter(type.declared())) {
        Storage.Slot slot = requireNonNull(storage.of(variable));
        Type spelled = variable.type().approximated();
        Variable local =
            new Variable(
                slot.name(),
                spelled instanceof Type.Intersection ? KnownTypes.OBJECT : spelled,
                variable.role());
        statements.add(new Stmt.Declare(local, restore(slot)));
      }
      return new Stmt.Sequence(statements);
    }
    return rebuilt;
  }

  /** An operand that assigns a restored local has to be evaluated before the saves. */
  private Stmt afterSaves(Stmt.Suspend suspend) {
    Code operand = optional(suspend.operand());
    Stmt evaluation = Stmt.sequence();
    if (operand != null && partsOf(suspend).stream().anyMatch(this::assignsRestoredLocal)) {
      Variable value = method.names().temporary("operand", operandType(suspend.kind()));
      evaluation = new Stmt.Declare(value, operand);
      operand = Code.of(value);
    }
    return Stmt.sequence(
        evaluation, new Stmt.Sequence(List.copyOf(saves)), suspend.withOperand(operand));
  }

  private boolean assignsRestoredLocal(Part part) {
    Storage.Slot slot =
        part instanceof Part.Use use && use.access() == Part.Access.WRITE
            ? storage.of(use.variable())
            : null;
    return slot != null && slot.form() != Storage.Form.FIELD;
  }

  private Type operandType(Suspension kind) {
    if (kind.emitsElement()) {
      return method.elementType();
    }
    return switch (kind) {
      case HAND_OVER, HAND_OVER_ELEMENTS -> method.returnType();
      case YIELD -> KnownTypes.OBJECT;
      default -> new Type.Inferred(KnownTypes.OBJECT);
    };
  }

  private Stmt declare(Stmt.Declare declare) {
    Storage.Slot slot = storage.of(declare.variable());
    Code value = declare.value();
    if (slot == null) {
      return declare;
    } else if (value == null) {
      return Stmt.sequence();
    } else if (slot.form() != Storage.Form.INFERRED_LOCAL) {
      return new Stmt.Eval(Code.of(slot.place(), " = ", value));
    }
    return Stmt.sequence(
        new Stmt.Comment(
            "// No field can have this type, so each resume declares the local again."),
        new Stmt.Declare(declare.variable(), Code.of(at, " == 0 ? ", value, " : null")),
        Stmt.when(Code.of(at, " != 0"), new Stmt.Eval(Code.of(slot.name(), " = ", restore(slot)))));
  }

  private Code restore(Storage.Slot slot) {
    saves.add(new Stmt.Eval(Code.of(slot.field(), " = ", slot.name())));
    return Code.of(KnownTypes.STEPS, ".restore(", slot.field(), ")");
  }

  @Override
  public Object part(Part part) {
    if (!(part instanceof Part.Use use)) {
      return part.rebuild(this);
    }
    Storage.Slot slot = storage.of(use.variable());
    if (slot == null) {
      return part;
    }
    Type type = use.variable().type().approximated();
    boolean casts =
        type instanceof Type.Intersection
            && slot.form() != Storage.Form.INFERRED_LOCAL
            && use.access() != Part.Access.WRITE;
    return casts ? Code.of("((", type, ") ", slot.place(), ")") : slot.place();
  }
}
