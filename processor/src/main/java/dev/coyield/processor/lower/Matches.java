package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes every switch one that a resume can enter again without running the user's code.
 *
 * <pre>{@code
 * switch (next()) { case A: S }   →  selector = next(); switch (selector) { case A: S }
 *
 * switch (shape) {                →  arm = switch (shape) {
 *   case Circle c when big(c) -> S     case Circle cMatch when big(cMatch) -> { c = cMatch; yield 1; }
 *   default -> T                       default -> 2;
 * }                                  };
 *                                    switch (arm) { case 1 -> S default -> T }
 * }</pre>
 *
 * <p>A guard that suspends is tested after the match. If it fails, the match starts again, and
 * skips the guarded cases up to that one.
 */
final class Matches extends Rewriter {
  private final Names names;
  private final Suspensions suspensions = new Suspensions();

  Matches(Names names) {
    this.names = names;
  }

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = original.rebuild(this);
    if (!(statement instanceof Stmt.Switch choice)) {
      return statement;
    }
    if (choice.matching() != Stmt.Matching.EXHAUSTIVE) {
      Variable selector = names.temporary("selector", choice.type());
      return Stmt.sequence(
          new Stmt.Declare(selector, choice.selector()),
          choice.with(Code.of(selector), choice.cases()));
    }
    Variable arm = names.temporary("arm", KnownTypes.INT);
    boolean retries = choice.cases().stream().anyMatch(each -> suspensions.in(each.guard()));
    return Stmt.sequence(
        retries
            ? matchWithRetries(choice, arm)
            : new Stmt.Declare(arm, match(choice, choice.selector(), null)),
        switchOnArm(choice, arm));
  }

  private Stmt matchWithRetries(Stmt.Switch choice, Variable arm) {
    Variable selector = names.temporary("selector", choice.type());
    Target retry = Target.unlabelled("matching");
    List<Stmt> body = new ArrayList<>();
    body.add(Stmt.assign(arm, match(choice, Code.of(selector), arm)));
    for (int i = 0; i < choice.cases().size(); i++) {
      Code guard = choice.cases().get(i).guard();
      if (guard != null && suspensions.in(guard)) {
        Stmt again = new Stmt.Jump(retry, true, null, false);
        body.add(
            Stmt.when(
                Code.of(arm, " == ", i + 1), Stmt.when(Code.of("!", guard.asPrimary()), again)));
      }
    }
    body.add(Stmt.Jump.leave(retry));
    return Stmt.sequence(
        new Stmt.Declare(selector, choice.selector()),
        new Stmt.Declare(arm, Code.of(0)),
        new Stmt.Loop(retry, null, new Stmt.Block(body), List.of()));
  }

  /** The switch expression that gives the number of the matching case, from 1. */
  private Code match(Stmt.Switch choice, Code selector, @Nullable Variable lastTried) {
    List<Object> code = new ArrayList<>(List.of("switch (", selector, ") {\n"));
    for (int i = 0; i < choice.cases().size(); i++) {
      code.add(Code.of("  ", matchCase(choice.cases().get(i), i + 1, lastTried), "\n"));
    }
    code.add("}");
    return Code.of(code.toArray());
  }

  private Code matchCase(Stmt.Case arm, int number, @Nullable Variable lastTried) {
    Code guard = arm.guard();
    boolean testedLater = suspensions.in(guard);
    List<Code> tests = new ArrayList<>();
    if (guard != null && lastTried != null) {
      tests.add(Code.of(lastTried, " < ", number));
    }
    if (guard != null && !testedLater) {
      tests.add(lastTried == null ? guard : guard.asCondition());
    }
    Code head =
        tests.isEmpty() ? arm.labels() : Code.of(arm.labels(), " when ", Code.join(" && ", tests));

    Set<Variable> neededLater = Mentions.in(arm.body());
    if (guard != null && testedLater) {
      neededLater.addAll(Mentions.in(new Stmt.Eval(guard)));
    }
    List<Object> stores = new ArrayList<>();
    for (Part part : Rewriter.partsOf(new Stmt.Eval(head))) {
      if (part instanceof Part.Binding binding && neededLater.contains(binding.variable())) {
        Variable kept = binding.variable();
        Variable matched = names.temporary(kept.name() + "Match", kept.type());
        head = rename(head, kept, matched);
        stores.add(Code.of(kept.written(), " = ", matched, "; "));
      }
    }
    return stores.isEmpty()
        ? Code.of(head, " -> ", number, ";")
        : Code.of(head, " -> { ", Code.of(stores.toArray()), "yield ", number, "; }");
  }

  private static Code rename(Code code, Variable from, Variable to) {
    return code.replace(
        part -> {
          if (part instanceof Part.Use use && use.variable() == from) {
            return new Part.Use(to, use.access());
          }
          if (part instanceof Part.TestStart || part instanceof Part.TestEnd) {
            return Code.EMPTY; // A guard may not assign, so its bindings are stored after it.
          }
          return part.equals(new Part.Binding(from)) ? new Part.Binding(to) : part;
        });
  }

  private static Stmt switchOnArm(Stmt.Switch choice, Variable arm) {
    List<Stmt.Case> cases = new ArrayList<>();
    for (Stmt.Case each : choice.cases()) {
      int number = cases.size() + 1;
      String label = number == choice.cases().size() ? "default" : "case " + number;
      cases.add(new Stmt.Case(Code.of(label), null, each.body()));
    }
    return new Stmt.Switch(
        choice.target(),
        Code.of(arm),
        KnownTypes.INT,
        Stmt.Matching.CONSTANTS_AND_DEFAULT,
        choice.arrows(),
        cases);
  }
}
