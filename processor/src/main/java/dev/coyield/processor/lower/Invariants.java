package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.List;
import java.util.function.Predicate;

/**
 * What each pass promises to the later ones. {@link Lowering} asserts these, so they are checked
 * for every coroutine that the tests and the fuzzer compile, and cost users nothing.
 */
final class Invariants {
  private Invariants() {}

  static boolean isDesugared(Stmt body) {
    return noStatement(
        body,
        each ->
            each instanceof Stmt.ForEach
                || each instanceof Stmt.Each
                || each instanceof Stmt.Using
                || each instanceof Stmt.Assert);
  }

  /** A resume may then enter any switch, as that runs no code of the user's. */
  static boolean switchesOnlyOnArms(Stmt body) {
    return noStatement(
        body,
        each ->
            each instanceof Stmt.Switch choice
                && !(choice.selector().sole() instanceof Part.Use use
                    && use.variable().role() == Variable.Role.TRANSIENT
                    && choice.cases().stream().allMatch(arm -> arm.guard() == null)));
  }

  static boolean hasPlainLoopHeads(Stmt body) {
    Suspensions suspensions = new Suspensions();
    return noStatement(
        body,
        each -> {
          Stmt head = Stmt.sequence();
          if (each instanceof Stmt.DoLoop loop) {
            head = new Stmt.Eval(loop.condition());
          } else if (each instanceof Stmt.Loop loop) {
            Code condition = loop.condition() == null ? Code.EMPTY : loop.condition();
            head = Stmt.sequence(new Stmt.Eval(condition), new Stmt.Sequence(loop.updates()));
          }
          return suspensions.in(head) || Mentions.captures(head);
        });
  }

  static boolean suspendsOnlyInStatements(Stmt body) {
    Suspensions suspensions = new Suspensions();
    return noPart(
        body,
        part ->
            part instanceof Part.Await
                || part instanceof Part.Operand
                || part instanceof Part.Effect
                || part instanceof Part.Logical
                || part instanceof Part.Conditional
                || part instanceof Part.Update
                || part instanceof Part.SwitchValue
                || (part instanceof Part.Exit exit && suspensions.in(exit.statement())));
  }

  /** Guards rely on this when they compare {@code at} with the last point of a statement. */
  static boolean hasAscendingPoints(Stmt body) {
    int previous = 0;
    for (Stmt.Suspend suspend : Rewriter.find(Stmt.Suspend.class, body)) {
      if (suspend.point() <= previous) {
        return false;
      }
      previous = suspend.point();
    }
    return true;
  }

  static boolean suspendsInNoCatch(Stmt body) {
    Suspensions suspensions = new Suspensions();
    return noStatement(
        body,
        each ->
            each instanceof Stmt.Try attempt
                && attempt.catches().stream().anyMatch(clause -> suspensions.in(clause.body())));
  }

  static boolean hasNoFinally(Stmt body) {
    return noStatement(
        body,
        each ->
            each instanceof Stmt.Close
                || (each instanceof Stmt.Try attempt && attempt.finalizer() != null));
  }

  /** Each suspension ends a run, and the next item of that block is a run for it to land in. */
  static boolean landsInRuns(Stmt body) {
    int landings = 0;
    for (Stmt.Block block : Rewriter.find(Stmt.Block.class, body)) {
      List<Stmt> items = block.statements();
      for (int i = 0; i + 1 < items.size(); i++) {
        if (items.get(i) instanceof Stmt.Run run
            && run.suspension() != null
            && items.get(i + 1) instanceof Stmt.Run) {
          landings++;
        }
      }
    }
    return landings == Rewriter.find(Stmt.Suspend.class, body).size();
  }

  /** A parameter is exempt, as its copy has its name. */
  static boolean capturesNoField(Stmt body, Predicate<Variable> isStored) {
    return noPart(
        body,
        part ->
            part instanceof Part.Use use
                && use.access() == Part.Access.CAPTURE
                && use.variable().role() != Variable.Role.PARAMETER
                && isStored.test(use.variable()));
  }

  static boolean namesStoredVariablesByTheirPlace(Stmt body, Predicate<Variable> isStored) {
    return noPart(
        body,
        part ->
            (part instanceof Part.Use use && isStored.test(use.variable()))
                || (part instanceof Part.Binding binding && isStored.test(binding.variable())));
  }

  static boolean isPlainJava(Stmt body) {
    return noStatement(
        body,
        each ->
            each instanceof Stmt.Suspend
                || each instanceof Stmt.Run
                || each instanceof Stmt.Unguarded);
  }

  private static boolean noStatement(Stmt body, Predicate<Stmt> forbidden) {
    return Rewriter.find(Stmt.class, body).stream().noneMatch(forbidden);
  }

  private static boolean noPart(Stmt body, Predicate<Part> forbidden) {
    return Rewriter.partsOf(body).stream().noneMatch(forbidden);
  }
}
