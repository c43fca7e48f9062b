package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Numbers the suspension points in source order, and lets those inside a {@code try} stop or fail.
 * The runtime ends a machine at any other point without resuming it.
 *
 * <pre>{@code
 * try { yield; } ...   →  try { yield #1; if (stoppedOrThrow()) return; } ...
 * }</pre>
 */
final class Numbering extends Rewriter {
  private final List<Machine.Point> points = new ArrayList<>();
  private boolean inTry;

  List<Machine.Point> points() {
    return points;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Suspend suspend) {
      points.add(new Machine.Point(suspend.line(), inTry, suspend.site(), suspend.kind()));
      Stmt numbered = suspend.numbered(points.size());
      Part stop = new Part.Exit(Stmt.Jump.leave(Target.METHOD), false, false, false);
      Code check = Code.of(suspend.from(), "if (stoppedOrThrow()) ", stop);
      return inTry ? Stmt.sequence(numbered, new Stmt.Copied(check, true)) : numbered;
    }
    if (!(statement instanceof Stmt.Try attempt)) {
      return statement.rebuild(this);
    }
    boolean outer = inTry;
    inTry = true;
    Stmt.Block body = block(attempt.body());
    inTry = outer || attempt.finalizer() != null;
    List<Stmt.Catch> catches =
        attempt.catches().stream().map(clause -> clause.withBody(block(clause.body()))).toList();
    inTry = outer;
    return attempt.with(
        body, catches, attempt.finalizer() == null ? null : block(attempt.finalizer()));
  }
}
