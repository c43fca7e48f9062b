package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Moves each variable to the place that {@link Storage} chose for it.
 *
 * <pre>{@code
 * int hits = 0;                   →  hits = 0;
 * var p = new Object() { ... };   →  var p = at == 0 ? new Object() { ... } : null;
 *                                    if (at != 0) p = restore(pSaved);
 * class C {} ... C c = new C();   →  class C {} C c = restore(cSaved); ... c = new C();
 * }</pre>
 */
final class Hoisting extends Rewriter {
  private final Storage storage;
  private final String at;
  private final Set<Machine.Helper> helpers;
  private final List<Stmt> saves = new ArrayList<>();
  private boolean inTheOpen;

  Hoisting(Storage storage, String at, Set<Machine.Helper> helpers) {
    this.storage = storage;
    this.at = at;
    this.helpers = helpers;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Unguarded open) {
      inTheOpen = true;
      Stmt.Block body = block(open.body());
      inTheOpen = false;
      Stmt hoisted = new Stmt.Unguarded(body, List.copyOf(saves));
      saves.clear();
      return hoisted;
    }
    Stmt rebuilt = statement.rebuild(this);
    if (rebuilt instanceof Stmt.Declare declare) {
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

  private Stmt declare(Stmt.Declare declare) {
    Storage.Slot slot = storage.of(declare.variable());
    Code value = declare.value();
    if (slot == null) {
      return declare;
    } else if (value == null || slot.form() == Storage.Form.CONSTANT) {
      return Stmt.sequence();
    } else if (slot.form() != Storage.Form.INFERRED_LOCAL) {
      return new Stmt.Eval(Code.of(slot.name(), " = ", value));
    }
    return Stmt.sequence(
        new Stmt.Declare(declare.variable(), Code.of(at, " == 0 ? ", value, " : null")),
        Stmt.when(Code.of(at, " != 0"), new Stmt.Eval(Code.of(slot.name(), " = ", restore(slot)))));
  }

  private Code restore(Storage.Slot slot) {
    helpers.add(Machine.Helper.RESTORE);
    saves.add(new Stmt.Eval(Code.of(slot.field(), " = ", slot.name())));
    return Code.of("restore(", slot.field(), ")");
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
    return casts ? Code.of("((", type, ") ", slot.name(), ")") : slot.name();
  }
}
