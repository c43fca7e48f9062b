package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Drops statements that javac would call unreachable (JLS 14.22). Other passes can then append to a
 * block without asking how it ends.
 *
 * <pre>{@code
 * { return done(); list = null; }   →  { return done(); }
 * }</pre>
 */
final class Reachability extends Rewriter {
  private final Set<Target> left = new HashSet<>();
  private final Set<Target> continued = new HashSet<>();
  private boolean alive = true;

  private Reachability() {}

  static Stmt.Block prune(Stmt.Block body) {
    return new Reachability().block(body);
  }

  static boolean completes(Stmt statement) {
    Reachability pass = new Reachability();
    pass.statement(statement);
    return pass.alive;
  }

  @Override
  public Object part(Part part) {
    if (part instanceof Part.Exit exit && !exit.blocked()) {
      statement(exit.statement());
      alive = true;
    }
    return part;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (!alive) {
      return statement instanceof Stmt.Comment ? statement : Stmt.sequence();
    } else if (statement instanceof Stmt.If choice) {
      Stmt.Block then = block(choice.then());
      boolean thenCompletes = alive;
      Stmt.Block otherwise = reached(choice.otherwise());
      alive |= thenCompletes;
      return new Stmt.If(choice.condition(), then, otherwise);
    } else if (statement instanceof Stmt.Loop loop) {
      Stmt.Block body = block(loop.body());
      alive = loop.condition() != null || left.contains(loop.target());
      return new Stmt.Loop(loop.target(), loop.condition(), body, loop.updates());
    } else if (statement instanceof Stmt.Switch choice) {
      return choice(choice);
    } else if (statement instanceof Stmt.Try attempt) {
      return attempt(attempt);
    }
    Stmt pruned = statement.rebuild(this);
    if (statement instanceof Stmt.Copied copied) {
      alive = copied.completes();
    } else if (statement instanceof Stmt.Jump jump) {
      (jump.continues() ? continued : left).add(jump.target());
      alive = false;
    } else if (statement instanceof Stmt.Breakable breakable) {
      alive |= left.contains(breakable.target()) || continued.contains(breakable.target());
    }
    return pruned;
  }

  private Stmt choice(Stmt.Switch choice) {
    boolean completes = choice.matching() == Stmt.Matching.CONSTANTS;
    List<Stmt.Case> cases = new ArrayList<>();
    for (Stmt.Case arm : choice.cases()) {
      cases.add(arm.withBody(reached(arm.body())));
      completes |= alive && choice.arrows();
    }
    alive |= completes || left.contains(choice.target());
    return choice.with(choice.selector(), cases);
  }

  /** What follows a finally that cannot complete is pruned once that has become plain code. */
  private Stmt attempt(Stmt.Try attempt) {
    Stmt.Block body = block(attempt.body());
    boolean completes = alive;
    List<Stmt.Catch> catches = new ArrayList<>();
    for (Stmt.Catch clause : attempt.catches()) {
      catches.add(clause.withBody(reached(clause.body())));
      completes |= alive;
    }
    Stmt.Block finalizer = attempt.finalizer() == null ? null : reached(attempt.finalizer());
    alive = completes;
    return attempt.with(body, catches, finalizer);
  }

  private Stmt.Block reached(Stmt.Block block) {
    alive = true;
    return block(block);
  }
}
