package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Numbers the suspension points in source order, and lets those inside a {@code try} stop or fail.
 * The runtime ends a machine at any other point without resuming it.
 *
 * <pre>{@code
 * try { yield; } ...   →  try { yield #1; if (stoppedOrThrow()) return; } ...
 * }</pre>
 *
 * <p>Where clean-up may wait, a point inside a {@code finally} counts as inside a {@code try}: the
 * block has to learn of a failure or a kill there, to see to its pending exception.
 */
final class Numbering extends Rewriter {
  private final CoroutineKind kind;
  private final Set<Integer> staying;
  private final List<Machine.Point> points = new ArrayList<>();

  /** The loops around the current statement that have something to close only in some runs. */
  private final List<Variable> generators = new ArrayList<>();

  private boolean inTry;
  private boolean inFinally;

  Numbering(CoroutineKind kind, Set<Integer> staying) {
    this.kind = kind;
    this.staying = staying;
  }

  List<Machine.Point> points() {
    return points;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Suspend suspend) {
      return number(suspend);
    }
    if (!(statement instanceof Stmt.Try attempt)) {
      return statement.rebuild(this);
    }
    Stmt.Close close = attempt.close();
    if (close == null || close.ifAny() == null) {
      return attempt(attempt);
    }
    generators.add(close.ifAny());
    Stmt numbered = attempt.rebuild(this);
    generators.remove(close.ifAny());
    return numbered;
  }

  private Stmt attempt(Stmt.Try attempt) {
    boolean outerTry = inTry;
    boolean outerFinally = inFinally;
    inTry = true;
    Stmt.Block body = block(attempt.body());
    inTry = outerTry || attempt.finalizer() != null;
    List<Stmt.Catch> catches =
        attempt.catches().stream().map(clause -> clause.withBody(block(clause.body()))).toList();
    inFinally = kind.waits();
    inTry = outerTry || inFinally;
    Stmt.Block finalizer = attempt.finalizer() == null ? null : block(attempt.finalizer());
    inTry = outerTry;
    inFinally = outerFinally;
    return attempt.with(body, catches, finalizer);
  }

  private Stmt number(Stmt.Suspend suspend) {
    boolean handsOver = suspend.kind() == Suspension.HAND_OVER;
    boolean alwaysResumes = inTry || (handsOver && staying.contains(suspend.site()));
    boolean resumes = alwaysResumes || !generators.isEmpty();
    // A hand-over stays a tail call in the runs in which no loop has anything to close.
    boolean depends = !alwaysResumes && handsOver;
    points.add(
        new Machine.Point(
            suspend.line(),
            resumes,
            suspend.site(),
            suspend.kind(),
            inFinally,
            depends ? List.copyOf(generators) : List.of()));
    Stmt numbered = suspend.numbered(points.size());
    Part stop = new Part.Exit(Stmt.Jump.STOP, false, false, false);
    Code check = Code.of(suspend.mark(), "if (stoppedOrThrow()) ", stop);
    return resumes ? Stmt.sequence(numbered, new Stmt.Copied(check, true)) : numbered;
  }
}
