package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Tells whether a subtree suspends, and up to which point. Each statement is examined once. */
final class Suspensions extends Rewriter {
  private static final int NONE = -1;

  private final IdentityHashMap<Stmt, Integer> lastPoints = new IdentityHashMap<>();
  private int last = NONE;

  boolean in(Stmt statement) {
    return lastPointOrNone(statement) != NONE;
  }

  boolean in(@Nullable Code code) {
    return code != null && in(new Stmt.Eval(code));
  }

  /** The highest numbered point in the statement, or 0. */
  int lastPoint(Stmt statement) {
    return Math.max(0, lastPointOrNone(statement));
  }

  private int lastPointOrNone(Stmt statement) {
    Integer known = lastPoints.get(statement);
    if (known == null) {
      int outer = last;
      last = statement instanceof Stmt.Suspend suspend ? suspend.point() : NONE;
      statement.rebuild(this);
      known = last;
      lastPoints.put(statement, known);
      last = outer;
    }
    return known;
  }

  @Override
  public Stmt statement(Stmt statement) {
    int inside = lastPointOrNone(statement);
    last = Math.max(last, inside);
    return statement;
  }

  @Override
  public Code code(Code code) {
    for (Part part : code.parts()) {
      if (part instanceof Part.Await) {
        last = Math.max(last, 0);
      }
      part.rebuild(this);
    }
    return code;
  }
}
