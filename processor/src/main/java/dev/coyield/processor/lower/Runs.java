package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Groups statements into runs, which execute without a pause and later share one guard.
 *
 * <pre>{@code
 * a; yield; b; class C {} while (c) { yield; }   →  [a; yield] [b] class C {} while (c) { [yield] [] }
 * }</pre>
 *
 * <p>A suspension is always followed by a run, if only an empty one, for the resume to land in.
 * Transient variables are declared at the start of their block, so that they split no run.
 */
final class Runs extends Rewriter {
  private final Suspensions suspensions = new Suspensions();
  private final Set<Variable> declaredInTheOpen;

  Runs(Set<Variable> declaredInTheOpen) {
    this.declaredInTheOpen = declaredInTheOpen;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Loop loop) {
      return new Stmt.Loop(loop.target(), loop.condition(), block(loop.body()), loop.updates());
    }
    if (!(statement instanceof Stmt.Block block)) {
      return statement.rebuild(this);
    }
    if (!suspensions.in(block)) {
      return block.statements().isEmpty() ? block : Stmt.Block.of(new Stmt.Run(block));
    }
    List<Stmt> items = new ArrayList<>();
    List<Stmt> run = new ArrayList<>();
    List<Stmt> unsaved = new ArrayList<>();
    for (Stmt each : block.statements()) {
      if (each instanceof Stmt.Suspend) {
        run.add(each);
        end(run, items);
      } else if (each instanceof Stmt.Declare declare
          && declare.variable().role() == Variable.Role.TRANSIENT) {
        unsaved.add(each);
      } else if (staysInTheOpen(each)) {
        end(run, items);
        items.add(new Stmt.Unguarded(Stmt.Block.of(each)));
      } else if (suspensions.in(each)) {
        end(run, items);
        items.add(statement(each));
      } else {
        run.add(each);
      }
    }
    end(run, items);
    if (!unsaved.isEmpty()) {
      items.add(0, new Stmt.Unguarded(new Stmt.Block(unsaved)));
    }
    return new Stmt.Block(items);
  }

  @Override
  public Code code(Code code) {
    return code;
  }

  private boolean staysInTheOpen(Stmt statement) {
    return statement instanceof Stmt.DeclareClass
        || (statement instanceof Stmt.Declare declare
            && declaredInTheOpen.contains(declare.variable()));
  }

  /** Closes the run. Comments at its end are about what follows, so they stay outside. */
  private static void end(List<Stmt> run, List<Stmt> items) {
    int size = run.size();
    while (size > 0 && run.get(size - 1) instanceof Stmt.Comment) {
      size--;
    }
    boolean resumes =
        !items.isEmpty()
            && items.get(items.size() - 1) instanceof Stmt.Run previous
            && previous.suspension() != null;
    if (size > 0 || resumes) {
      items.add(new Stmt.Run(new Stmt.Block(run.subList(0, size))));
    }
    items.addAll(run.subList(size, run.size()));
    run.clear();
  }
}
