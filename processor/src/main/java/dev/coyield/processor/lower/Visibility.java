package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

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

/**
 * Notes in each line mark which locals a debugger should show there. It runs first, while the
 * scopes are still the user's.
 *
 * <pre>{@code
 * int a = 1;                     →  []
 * if (o instanceof Cat cat) {       [a]
 *   pet(cat);                       [a, cat]
 * }
 * rest();                           [a]
 * }</pre>
 *
 * <p>A local shows from its first assignment on. A pattern's binding shows in the branches that use
 * it, and after its statement for as long as a later one uses it.
 */
final class Visibility extends Rewriter {
  private final Set<Variable> inScope = new HashSet<>();

  /** The locals that were assigned while they did not show, in source order. */
  private final List<Variable> assigned = new ArrayList<>();

  private List<Variable> visible = List.of();

  /** The bindings of the current statement's own patterns. */
  private List<Variable> bound = new ArrayList<>();

  @Override
  public Part.Line line(Part.Line line) {
    return new Part.Line(line.number(), visible);
  }

  @Override
  public Object part(Part part) {
    if (part instanceof Part.Binding binding) {
      bound.add(binding.variable());
      show(binding.variable());
    } else if (part instanceof Part.Use use
        && use.access() == Part.Access.WRITE
        && inScope.contains(use.variable())
        && show(use.variable())) {
      assigned.add(use.variable());
    }
    return part.rebuild(this);
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Block block) {
      return scope(block);
    } else if (statement instanceof Stmt.ForEach loop) {
      Code source = code(loop.source());
      Stmt.Block body = showing(loop.element(), loop.body());
      return new Stmt.ForEach(loop.target(), loop.element(), source, loop.cursor(), body);
    } else if (statement instanceof Stmt.Each loop) {
      return loop.with(code(loop.source()), showing(loop.element(), loop.body()));
    } else if (statement instanceof Stmt.Using using) {
      Code value = code(using.value());
      Stmt.Block body = showing(using.resource(), using.body());
      return new Stmt.Using(
          using.resource(), value, body, using.openingLine(), using.closingLine());
    } else if (statement instanceof Stmt.Try attempt) {
      return attempt(attempt);
    } else if (statement instanceof Stmt.Switch choice) {
      return choice(choice);
    }
    Stmt marked = statement.rebuild(this);
    if (statement instanceof Stmt.Declare declare) {
      inScope.add(declare.variable());
      if (declare.value() != null) {
        show(declare.variable());
      }
    }
    return marked;
  }

  private Stmt.Block scope(Stmt.Block block) {
    List<Variable> outerVisible = visible;
    List<Variable> outerBound = bound;
    Map<Variable, Integer> lastMentions = bound.isEmpty() ? null : lastMentions(block);
    for (Variable binding : bound) {
      if (!requireNonNull(lastMentions).containsKey(binding)) {
        hide(binding);
      }
    }
    List<Variable> bindings = new ArrayList<>();
    List<Stmt> marked = new ArrayList<>();
    for (Stmt statement : block.statements()) {
      int assignedBefore = assigned.size();
      bound = new ArrayList<>();
      marked.add(statement(statement));
      assigned.subList(assignedBefore, assigned.size()).stream()
          .filter(inScope::contains)
          .forEach(this::show);
      bindings.addAll(bound);
      if (!bindings.isEmpty()) {
        lastMentions = lastMentions == null ? lastMentions(block) : lastMentions;
        for (Variable binding : List.copyOf(bindings)) {
          if (lastMentions.getOrDefault(binding, 0) < marked.size()) {
            bindings.remove(binding);
            hide(binding);
          }
        }
      }
    }
    declaredIn(block).forEach(inScope::remove);
    visible = outerVisible;
    bound = outerBound;
    return new Stmt.Block(marked);
  }

  /** For each variable, the index of the last statement that mentions it. */
  private static Map<Variable, Integer> lastMentions(Stmt.Block block) {
    Map<Variable, Integer> last = new HashMap<>();
    for (int i = 0; i < block.statements().size(); i++) {
      for (Variable variable : Mentions.in(block.statements().get(i))) {
        last.put(variable, i);
      }
    }
    return last;
  }

  private Stmt attempt(Stmt.Try attempt) {
    Stmt.Block body = block(attempt.body());
    List<Stmt.Catch> catches = new ArrayList<>();
    for (Stmt.Catch clause : attempt.catches()) {
      Code types = code(clause.types());
      Variable parameter = clause.parameter();
      catches.add(new Stmt.Catch(types, parameter, showing(parameter, clause.body())));
    }
    Stmt.Block finalizer = attempt.finalizer() == null ? null : block(attempt.finalizer());
    return new Stmt.Try(body, catches, finalizer, line(attempt.end()));
  }

  /** A local that one group of a switch declares is in scope in the later groups too. */
  private Stmt choice(Stmt.Switch choice) {
    Code selector = code(choice.selector());
    List<Variable> outer = visible;
    List<Variable> shared = new ArrayList<>();
    List<Stmt.Case> cases = new ArrayList<>();
    for (Stmt.Case arm : choice.cases()) {
      cases.add(new Stmt.Case(code(arm.labels()), optional(arm.guard()), block(arm.body())));
      visible = outer;
      List<Variable> declared = choice.arrows() ? List.of() : declaredIn(arm.body());
      shared.addAll(declared);
      inScope.addAll(declared);
    }
    shared.forEach(inScope::remove);
    return choice.with(selector, cases);
  }

  private static List<Variable> declaredIn(Stmt.Block block) {
    List<Variable> declared = new ArrayList<>();
    for (Stmt statement : block.statements()) {
      if (statement instanceof Stmt.Declare declare) {
        declared.add(declare.variable());
      }
    }
    return declared;
  }

  private Stmt.Block showing(Variable variable, Stmt.Block block) {
    List<Variable> outer = visible;
    show(variable);
    Stmt.Block marked = block(block);
    visible = outer;
    return marked;
  }

  /** Returns false if it showed already. Marks share their lists, so a change makes a new one. */
  private boolean show(Variable variable) {
    if (visible.contains(variable)) {
      return false;
    }
    visible = new ArrayList<>(visible);
    visible.add(variable);
    return true;
  }

  private void hide(Variable variable) {
    if (visible.contains(variable)) {
      visible = new ArrayList<>(visible);
      visible.remove(variable);
    }
  }
}
