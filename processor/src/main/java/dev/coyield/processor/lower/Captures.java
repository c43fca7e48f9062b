package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each lambda and local class a local to capture in place of a field, which may change or be
 * cleared while the closure lives on.
 *
 * <pre>{@code
 * later(() -> greet(name));                  →  var nameCopy = name; later(() -> greet(nameCopy));
 * if (c) { name = n; later(() -> name); }    →  String nameCopy;
 *                                               if (c) { name = nameCopy = n; later(() -> nameCopy); }
 * if (o instanceof Cat cat && ...)           →  if ((o instanceof Cat catMatch && Steps.keep(cat = catMatch)) && ...)
 * }</pre>
 */
final class Captures extends Rewriter {
  private final Storage storage;
  private final Names names;
  private final Set<Variable> capturedParameters = new LinkedHashSet<>();

  /** The local that stands for each variable in the closures of the current run. */
  private final Map<Variable, Variable> copies = new HashMap<>();

  /** Variables that the current statement assigns as well as captures. */
  private final Set<Variable> assignedAlongside = new HashSet<>();

  private final Map<Variable, Variable> matched = new HashMap<>();

  Captures(Storage storage, Names names) {
    this.storage = storage;
    this.names = names;
  }

  /** The parameters that closures use. They never change, so one copy serves the whole step. */
  List<Variable> capturedParameters() {
    return List.copyOf(capturedParameters);
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Run run) {
      return new Stmt.Run(withCopies(run.body()));
    } else if (statement instanceof Stmt.Unguarded open) {
      return new Stmt.Unguarded(withCopies(open.body()));
    }
    return statement.rebuild(this);
  }

  private Stmt.Block withCopies(Stmt.Block run) {
    List<Stmt> statements = new ArrayList<>();
    for (Stmt statement : run.statements()) {
      Set<Variable> captured = new LinkedHashSet<>();
      Set<Variable> written = new HashSet<>();
      Mentions.visit(
          statement,
          written::add,
          use -> {
            if (use.access() == Part.Access.CAPTURE && needsCopy(use.variable())) {
              boolean isParameter = use.variable().role() == Variable.Role.PARAMETER;
              (isParameter ? capturedParameters : captured).add(use.variable());
            } else if (use.access() == Part.Access.WRITE) {
              written.add(use.variable());
            }
          });
      for (Variable variable : captured) {
        if (!written.contains(variable)) {
          copies.computeIfAbsent(variable, key -> declareCopy(key, Code.of(key), statements));
        } else if (variable.role() == Variable.Role.BINDING) {
          copies.put(variable, matchOf(variable));
        } else {
          copies.put(variable, declareCopy(variable, null, statements));
          assignedAlongside.add(variable);
        }
      }
      statements.add(statement.rebuild(this));
      copies.keySet().removeAll(written);
      assignedAlongside.clear();
    }
    copies.clear();
    return new Stmt.Block(statements);
  }

  private boolean needsCopy(Variable variable) {
    return storage.of(variable) != null;
  }

  private Variable declareCopy(Variable variable, @Nullable Code value, List<Stmt> statements) {
    Type type = value == null ? variable.type() : new Type.Inferred(variable.type());
    Variable copy = names.copyOf(variable, "Copy", type);
    statements.add(new Stmt.Declare(copy, value));
    return copy;
  }

  private Variable matchOf(Variable binding) {
    return matched.computeIfAbsent(binding, key -> names.copyOf(key, "Match", key.type()));
  }

  @Override
  public Object part(Part part) {
    if (part instanceof Part.Use use && copies.containsKey(use.variable())) {
      Variable copy = requireNonNull(copies.get(use.variable()));
      if (use.access() == Part.Access.CAPTURE) {
        return copy;
      }
      boolean both =
          use.access() == Part.Access.WRITE && assignedAlongside.contains(use.variable());
      return both ? Code.of(use, " = ", copy) : use;
    } else if (part instanceof Part.Binding binding && needsCopy(binding.variable())) {
      return new Part.Binding(matchOf(binding.variable()));
    } else if (part instanceof Part.TestStart start) {
      return start.bindings().stream().anyMatch(this::needsCopy) ? "(" : Code.EMPTY;
    } else if (part instanceof Part.TestEnd end) {
      List<Code> stores =
          end.bindings().stream()
              .filter(this::needsCopy)
              .map(
                  kept ->
                      Code.of(
                          " && ",
                          KnownTypes.STEPS,
                          ".keep(",
                          kept.written(),
                          " = ",
                          matchOf(kept),
                          ")"))
              .toList();
      if (stores.isEmpty()) {
        return Code.EMPTY;
      }
      return Code.of(Code.join("", stores), ")");
    }
    return part.rebuild(this);
  }
}
