package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each name in the lowered body means the variable that it meant in the source. Unlike
 * the {@link Invariants} it always runs, because a breach could compile and read another variable.
 *
 * <p>It does not work out how far javac lets a binding reach. It asks that no other variable has a
 * binding's name, and that none is used after the loop whose head declares it.
 */
final class Meanings extends Rewriter {
  private final List<Variable> scope = new ArrayList<>();

  /** The first variable that was declared under each name. */
  private final Map<String, Variable> declared = new HashMap<>();

  private final Set<String> fields;
  private final Set<String> bindings = new HashSet<>();
  private int line;

  private Meanings(Set<String> fields) {
    this.fields = fields;
  }

  /**
   * Checks a body that is plain Java.
   *
   * @throws IllegalStateException at a breach, which the user gets as an error on the coroutine
   */
  static void check(Stmt.Block body, Set<String> fields) {
    new Meanings(fields).statement(body);
  }

  @Override
  public Part.Line line(Part.Line mark) {
    line = mark.number() == 0 ? line : mark.number();
    return mark;
  }

  @Override
  public Stmt statement(Stmt statement) {
    int outer = scope.size();
    if (statement instanceof Stmt.Declare declare) {
      declare(declare.variable(), false);
    }
    if (statement instanceof Stmt.Try attempt) {
      statement(attempt.body());
      for (Stmt.Catch clause : attempt.catches()) {
        declare(clause.parameter(), false);
        statement(clause.body());
        endScope(outer);
      }
    } else if (statement instanceof Stmt.Switch choice && !choice.arrows()) {
      code(choice.selector());
      choice.cases().forEach(group -> each(group.body().statements()));
    } else {
      statement.rebuild(this);
    }
    if (statement instanceof Stmt.Block || statement instanceof Stmt.Breakable) {
      endScope(outer);
    }
    return statement;
  }

  @Override
  public Code code(Code code) {
    for (Part part : code.parts()) {
      if (part instanceof Part.Binding binding) {
        declare(binding.variable(), true);
      } else if (part instanceof Part.Use use) {
        require(innermost(use.variable().name()) == use.variable(), use.variable().name());
      } else if (part instanceof Part.Field field) {
        require(innermost(field.name()) == null, field.name());
      } else {
        part.rebuild(this);
      }
    }
    return code;
  }

  private void declare(Variable variable, boolean byPattern) {
    String name = variable.name();
    Variable first = declared.computeIfAbsent(name, key -> variable);
    if (byPattern) {
      bindings.add(name);
    }
    require(!bindings.contains(name) || (first == variable && !fields.contains(name)), name);
    scope.add(variable);
  }

  private void endScope(int size) {
    scope.subList(size, scope.size()).clear();
  }

  private @Nullable Variable innermost(String name) {
    for (int i = scope.size() - 1; i >= 0; i--) {
      if (scope.get(i).name().equals(name)) {
        return scope.get(i);
      }
    }
    return null;
  }

  private void require(boolean holds, String name) {
    if (!holds) {
      throw new IllegalStateException(
          "On line " + line + ", '" + name + "' might come to mean another variable.");
    }
  }
}
