package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the variables that outlive a run. Any other stays a plain local. */
final class Liveness extends Rewriter {
  private final Map<Variable, Integer> firstRun = new LinkedHashMap<>();
  private final Set<Variable> declared = new HashSet<>();
  private final Set<Variable> shared = new HashSet<>();
  private int runs;

  private Liveness() {}

  /** The variables that need more than a local, in order of first mention. */
  static List<Variable> crossing(Stmt.Block runs) {
    Liveness pass = new Liveness();
    pass.statement(runs);
    return pass.firstRun.keySet().stream()
        .filter(variable -> variable.role() != Variable.Role.TRANSIENT)
        .filter(
            variable ->
                variable.needsField()
                    || pass.shared.contains(variable)
                    || !pass.declared.contains(variable))
        .toList();
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Run || statement instanceof Stmt.Unguarded) {
      scan(statement);
      return statement;
    }
    declareParameters(statement);
    return statement.rebuild(this);
  }

  /** The head of a compound statement counts as a run of its own. */
  @Override
  public Code code(Code code) {
    scan(new Stmt.Eval(code));
    return code;
  }

  private void scan(Stmt run) {
    runs++;
    visit(run, this::declareParameters, part -> {});
    Mentions.visit(
        run,
        variable -> {
          declared.add(variable);
          mention(variable);
        },
        use -> mention(use.variable()));
  }

  /** A handler that is still in its catch is one run, so its parameter cannot be shared. */
  private void declareParameters(Stmt statement) {
    if (statement instanceof Stmt.Try attempt) {
      attempt.catches().forEach(clause -> declared.add(clause.parameter()));
    }
  }

  private void mention(Variable variable) {
    Integer first = firstRun.putIfAbsent(variable, runs);
    if (first != null && first != runs) {
      shared.add(variable);
    }
  }
}
