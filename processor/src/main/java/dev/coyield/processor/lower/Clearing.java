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
 * Clears a reference field when its variable's scope ends, so that a suspended machine keeps alive
 * only what the method could still reach.
 *
 * <pre>{@code
 * { Map map = load(); yield; use(map); } yield;   →  { ... use(map); this.map = null; } yield;
 * }</pre>
 *
 * <p>Where no suspension can follow, the machine's {@code release} does the same work.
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
    return block(body, false, new Summary());
  }

  private void count(Stmt statement, Map<Variable, Integer> counts) {
    Consumer<Variable> add =
        variable -> {
          Storage.Slot slot = storage.of(variable);
          if (slot != null
              && slot.form() != Storage.Form.CONSTANT
              && slot.form() != Storage.Form.CLASS_LOCAL
              && variable.role() != Variable.Role.PARAMETER
              && !(variable.type() instanceof Type.Primitive)) {
            counts.merge(variable, 1, Integer::sum);
          }
        };
    Mentions.visit(statement, add, use -> add.accept(use.variable()));
  }

  private Stmt.Block block(Stmt.Block block, boolean suspendsLater, Summary outer) {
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
      boolean worthClearing = suspendsLater || passed < lastPoint;
      passed = Math.max(passed, suspensions.lastPoint(item));
      Summary summary = new Summary();
      Stmt cleared = item(item, suspendsLater || passed < lastPoint, summary, declaredHere, atEnd);
      append(items, worthClearing ? due : Set.of(), cleared);
      due.clear();
      if (mayBeLeftEarly(item)) {
        due.addAll(summary.inner);
      }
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
    due.addAll(atEnd);
    outer.inner.addAll(atEnd);
    append(items, suspendsLater ? due : Set.of(), Stmt.sequence());
    seen.forEach((variable, count) -> outer.open.merge(variable, count, Integer::sum));
    return new Stmt.Block(items);
  }

  private boolean lastsToTheEnd(Variable variable, Set<Variable> declaredHere) {
    return capturedByClass.contains(variable)
        || requireNonNull(storage.of(variable)).form() == Storage.Form.INFERRED_LOCAL
        || (variable.role() == Variable.Role.LOCAL && declaredHere.contains(variable));
  }

  /** Whether a jump or an exception can skip the clearing at the end of the blocks inside. */
  private boolean mayBeLeftEarly(Stmt item) {
    return item instanceof Stmt.Try
        || (item instanceof Stmt.Breakable breakable && jumpedTo.contains(breakable.target()));
  }

  private Stmt item(
      Stmt item,
      boolean suspendsLater,
      Summary summary,
      Set<Variable> declared,
      Set<String> atEnd) {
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
      return block(block, suspendsLater, summary);
    }
    boolean repeats = item instanceof Stmt.Loop || item instanceof Stmt.DoLoop;
    int lastPoint = suspensions.lastPoint(item);
    return item.rebuild(
        new Rewriter() {
          @Override
          public Stmt statement(Stmt child) {
            if (!(child instanceof Stmt.Block block)) {
              return child.rebuild(this);
            }
            boolean fallsOn =
                item instanceof Stmt.Switch && suspensions.lastPoint(block) < lastPoint;
            Stmt.Block cleared =
                Clearing.this.block(block, suspendsLater || repeats || fallsOn, summary);
            return repeats && continued.contains(((Stmt.Breakable) item).target())
                ? clearingFirst(summary.inner, cleared)
                : cleared;
          }

          @Override
          public Code code(Code code) {
            count(new Stmt.Eval(code), summary.open);
            return code;
          }
        });
  }

  /** A {@code continue} skips the end of a loop's body, so the next round starts by clearing. */
  private static Stmt clearingFirst(Set<String> fields, Stmt.Block body) {
    List<Stmt> rest = body.statements();
    List<Stmt> items = new ArrayList<>();
    append(items, fields, rest.get(0));
    items.addAll(rest.subList(1, rest.size()));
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
