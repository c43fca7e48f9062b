package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Clears a reference field once its variable's scope has ended, so that a suspended machine keeps
 * alive only what the method could still reach.
 *
 * <pre>{@code
 * { Map map = load(); yield; use(map); } yield;   →  { ... use(map); } this.map = null; yield;
 * }</pre>
 *
 * <p>A field is cleared in the first block that suspends again, where the ways out of its scope
 * have joined, and not at all if it is assigned before that suspension. Where no suspension
 * follows, the machine's {@code release} does the work.
 */
final class Clearing {
  private final Storage storage;
  private final Suspensions suspensions = new Suspensions();
  private final Map<Variable, Integer> totals = new HashMap<>();
  private final Set<Variable> capturedByClass = new HashSet<>();
  private final Set<Target> jumpedTo = new HashSet<>();
  private final Set<Target> continued = new HashSet<>();

  /** What a statement leaves to those around it. */
  private static final class Summary {
    /** How often it mentions each variable that is also mentioned outside it. */
    final Map<Variable, Integer> open = new LinkedHashMap<>();

    /** The fields of the variables that live and die inside it. */
    final Set<String> inner = new LinkedHashSet<>();

    /** Those of them that are still to be cleared when control runs off its end. */
    final Set<String> due = new LinkedHashSet<>();
  }

  Clearing(Storage storage) {
    this.storage = storage;
  }

  Stmt.Block clear(Stmt.Block body) {
    count(body, totals);
    Rewriter.find(Stmt.DeclareClass.class, body)
        .forEach(type -> capturedByClass.addAll(Mentions.in(type)));
    for (Stmt.Jump jump : Rewriter.find(Stmt.Jump.class, body)) {
      jumpedTo.add(jump.target());
      if (jump.continues()) {
        continued.add(jump.target());
      }
    }
    return block(body, new Summary());
  }

  private void count(Stmt statement, Map<Variable, Integer> counts) {
    Consumer<Variable> add =
        variable -> {
          Storage.Slot slot = storage.of(variable);
          if (slot != null
              && slot.form() != Storage.Form.CLASS_LOCAL
              && variable.role() != Variable.Role.PARAMETER
              && !(variable.type() instanceof Type.Primitive)) {
            counts.merge(variable, 1, Integer::sum);
          }
        };
    Mentions.visit(statement, add, use -> add.accept(use.variable()));
  }

  private Stmt.Block block(Stmt.Block block, Summary outer) {
    int lastPoint = suspensions.lastPoint(block);
    Map<Variable, Integer> seen = new LinkedHashMap<>();
    Set<Variable> declaredHere = new HashSet<>();
    Set<String> atEnd = new LinkedHashSet<>();
    Set<String> due = new LinkedHashSet<>();
    List<Stmt> items = new ArrayList<>();
    int passed = 0;
    for (Stmt item : block.statements()) {
      if (item instanceof Stmt.Comment) {
        items.add(item);
        continue;
      }
      Summary summary = new Summary();
      Stmt cleared = item(item, summary, declaredHere, atEnd);
      if (passed < lastPoint) {
        due.removeAll(assignedAtOnce(item));
        append(items, due, cleared);
        due.clear();
      } else {
        items.add(cleared);
      }
      passed = Math.max(passed, suspensions.lastPoint(item));
      due.addAll(mayBeLeftEarly(item) ? summary.inner : summary.due);
      outer.inner.addAll(summary.inner);
      summary.open.forEach(
          (variable, count) -> {
            if (seen.merge(variable, count, Integer::sum).equals(totals.get(variable))) {
              seen.remove(variable);
              String field = requireNonNull(storage.of(variable)).field();
              (lastsToTheEnd(variable, declaredHere) ? atEnd : due).add(field);
              outer.inner.add(field);
            }
          });
    }
    outer.inner.addAll(atEnd);
    outer.due.addAll(due);
    outer.due.addAll(atEnd);
    seen.forEach((variable, count) -> outer.open.merge(variable, count, Integer::sum));
    return new Stmt.Block(items);
  }

  private boolean lastsToTheEnd(Variable variable, Set<Variable> declaredHere) {
    return capturedByClass.contains(variable)
        || requireNonNull(storage.of(variable)).form() == Storage.Form.INFERRED_LOCAL
        || (variable.role() == Variable.Role.LOCAL && declaredHere.contains(variable));
  }

  /** Whether a jump or an exception can skip the clearing inside it. */
  private boolean mayBeLeftEarly(Stmt item) {
    return item instanceof Stmt.Try
        || (item instanceof Stmt.Breakable breakable && jumpedTo.contains(breakable.target()));
  }

  /** The fields that the item's first run gives a new value, so that clearing them is needless. */
  private Set<String> assignedAtOnce(Stmt item) {
    Set<String> fields = new HashSet<>();
    if (item instanceof Stmt.Block block) {
      block.statements().stream()
          .filter(first -> first instanceof Stmt.Run || suspensions.in(first))
          .limit(1)
          .forEach(first -> fields.addAll(assignedAtOnce(first)));
    } else if (item instanceof Stmt.Run run) {
      for (Stmt statement : run.body().statements()) {
        if (statement instanceof Stmt.Declare declare && declare.value() != null) {
          Storage.Slot slot = storage.of(declare.variable());
          if (slot != null && slot.form() == Storage.Form.FIELD) {
            fields.add(slot.field());
          }
        }
      }
    }
    return fields;
  }

  private Stmt item(Stmt item, Summary summary, Set<Variable> declared, Set<String> atEnd) {
    if (item instanceof Stmt.Run || item instanceof Stmt.Unguarded) {
      count(item, summary.open);
      Mentions.visit(item, declared::add, use -> {});
      if (item instanceof Stmt.Unguarded open
          && open.body().statements().get(0) instanceof Stmt.DeclareClass type) {
        for (Variable local : storage.localsAfter(type.declared())) {
          atEnd.add(requireNonNull(storage.of(local)).field());
        }
      }
      return item;
    }
    if (item instanceof Stmt.Block block) {
      return block(block, summary);
    }
    return item.rebuild(
        new Rewriter() {
          @Override
          public Stmt statement(Stmt child) {
            return child instanceof Stmt.Block block
                ? child(item, block, summary)
                : child.rebuild(this);
          }

          @Override
          public Code code(Code code) {
            count(new Stmt.Eval(code), summary.open);
            return code;
          }
        });
  }

  /**
   * A loop's next round, or the case that this one falls into, may suspend before the parent ends.
   */
  private Stmt.Block child(Stmt parent, Stmt.Block block, Summary summary) {
    if (parent instanceof Stmt.Switch choice
        && !choice.arrows()
        && suspensions.lastPoint(block) < suspensions.lastPoint(choice)
        && Reachability.completes(block)) {
      Set<String> earlier = new LinkedHashSet<>(summary.due);
      summary.due.clear();
      Stmt.Block cleared = block(block, summary);
      cleared = clearingLast(summary.due, cleared);
      summary.due.clear();
      summary.due.addAll(earlier);
      return cleared;
    }
    Stmt.Block cleared = block(block, summary);
    if (!(parent instanceof Stmt.Loop || parent instanceof Stmt.DoLoop)) {
      return cleared;
    }
    // A continue skips the end of the body, so the next round has to start by clearing.
    boolean skipsEnd = continued.contains(((Stmt.Breakable) parent).target());
    Set<String> eachRound = new LinkedHashSet<>(skipsEnd ? summary.inner : summary.due);
    eachRound.removeAll(assignedAtOnce(block));
    if (skipsEnd) {
      return clearingFirst(eachRound, cleared);
    }
    summary.due.removeAll(eachRound);
    return clearingLast(eachRound, cleared);
  }

  private static Stmt.Block clearingFirst(Set<String> fields, Stmt.Block body) {
    List<Stmt> rest = body.statements();
    List<Stmt> items = new ArrayList<>();
    append(items, fields, rest.get(0));
    items.addAll(rest.subList(1, rest.size()));
    return new Stmt.Block(items);
  }

  private static Stmt.Block clearingLast(Set<String> fields, Stmt.Block body) {
    List<Stmt> items = new ArrayList<>(body.statements());
    append(items, fields, Stmt.sequence());
    return new Stmt.Block(items);
  }

  /** Adds the next item, with the fields cleared just before it. */
  private static void append(List<Stmt> items, Set<String> fields, Stmt next) {
    Stmt clears =
        new Stmt.Sequence(
            fields.stream()
                .<Stmt>map(name -> new Stmt.Eval(Code.of("this.", name, " = null")))
                .toList());
    int last = items.size() - 1;
    while (last >= 0 && items.get(last) instanceof Stmt.Comment) {
      last--;
    }
    if (fields.isEmpty()) {
      items.add(next);
    } else if (last >= 0 && items.get(last) instanceof Stmt.Run run && run.suspension() == null) {
      items.set(last, new Stmt.Run(Stmt.Block.of(run.body().contents(), clears)));
      items.add(next);
    } else if (next instanceof Stmt.Run run) {
      items.add(new Stmt.Run(Stmt.Block.of(clears, run.body().contents())));
    } else {
      items.add(last + 1, new Stmt.Run(Stmt.Block.of(clears)));
      items.add(next);
    }
  }
}
