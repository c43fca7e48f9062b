package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Tells where in a lowered body each variable is declared, written and read, compared with the
 * suspension points. The passes use their temporaries so plainly that the order of the text is
 * enough to see which are needed.
 */
final class Lifetimes extends Rewriter {
  private static final class Life {
    int declared;
    int firstWrite = Integer.MAX_VALUE;
    int lastWrite;
    int lastRead;
  }

  private final Map<Variable, Life> lives = new LinkedHashMap<>();
  private final Map<Integer, Integer> pointTimes = new HashMap<>();

  /** Counts what has been passed, in the order in which it runs. */
  private int now;

  Lifetimes(Stmt.Block body) {
    block(body);
  }

  /** In the order of their declarations. */
  Set<Variable> variables() {
    return lives.keySet();
  }

  /** Whether the variable is declared before the point and read after it. */
  boolean spans(Variable variable, int point) {
    Life life = lives.get(variable);
    return life != null && life.declared < timeOf(point) && life.lastRead > timeOf(point);
  }

  boolean isWrittenBefore(Variable variable, int point) {
    return requireNonNull(lives.get(variable)).firstWrite < timeOf(point);
  }

  boolean isWrittenAfter(Variable variable, int point) {
    return requireNonNull(lives.get(variable)).lastWrite > timeOf(point);
  }

  /** A point that turned out to be unreachable comes before everything. */
  private int timeOf(int point) {
    return pointTimes.getOrDefault(point, 0);
  }

  @Override
  public Stmt statement(Stmt statement) {
    int start = ++now;
    statement.rebuild(this);
    if (statement instanceof Stmt.Suspend suspend) {
      pointTimes.put(suspend.point(), ++now);
    } else if (statement instanceof Stmt.Declare declare) {
      Life life = new Life();
      life.declared = ++now;
      lives.put(declare.variable(), life);
      if (declare.value() != null) {
        write(life);
      }
    } else if (statement instanceof Stmt.Loop || statement instanceof Stmt.DoLoop) {
      // What one round reads of an outer variable, the next reads too.
      int end = ++now;
      lives.values().stream()
          .filter(life -> life.declared < start && life.lastRead > start)
          .forEach(life -> life.lastRead = end);
    }
    return statement;
  }

  @Override
  public Object part(Part part) {
    if (part instanceof Part.Use use && lives.containsKey(use.variable())) {
      Life life = requireNonNull(lives.get(use.variable()));
      if (use.access() == Part.Access.WRITE) {
        write(life);
      } else {
        life.lastRead = ++now;
      }
    }
    return part.rebuild(this);
  }

  private void write(Life life) {
    life.lastWrite = ++now;
    life.firstWrite = Math.min(life.firstWrite, now);
  }
}
