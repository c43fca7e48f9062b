package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/**
 * Splits a switch into a match, which runs the user's selector, patterns and guards, and a switch
 * on a number, which a resume can enter again.
 *
 * <pre>{@code
 * switch (shape) {                →  int arm = at;
 *   case Circle c when big(c) -> S   arm = switch (shape) {
 *   default -> T                       case Circle cMatch when big(cMatch) -> { c = cMatch; yield -1; }
 * }                                    default -> -2;
 *                                    };
 *                                    switch (arm) { case -1 -> S default -> T }
 * }</pre>
 *
 * <p>The arms' numbers are negative so that {@link ResumeDispatch} can add each arm's suspension
 * points to its label. A resume skips the match, and so finds its arm from {@code at} alone.
 *
 * <p>A guard that suspends is tested after the match. If it fails, the match starts again, and
 * skips the guarded cases up to that one.
 */
final class SwitchLowering extends Rewriter {
  private final Names names;
  private final Suspensions suspensions = new Suspensions();

  /** All switches share it, as each is done with it once control is inside an arm. */
  private @Nullable Variable sharedArm;

  private SwitchLowering(Names names) {
    this.names = names;
  }

  static Stmt.Block lower(Stmt.Block body, Names names, String at) {
    SwitchLowering pass = new SwitchLowering(names);
    Stmt.Block lowered = pass.block(body);
    return pass.sharedArm == null
        ? lowered
        : Stmt.Block.of(new Stmt.Declare(pass.sharedArm, Code.of(at)), lowered.contents());
  }

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = original.rebuild(this);
    if (!(statement instanceof Stmt.Switch choice)) {
      return statement;
    }
    if (sharedArm == null) {
      sharedArm = names.unsaved("arm", KnownTypes.INT);
    }
    Variable arm = sharedArm;
    boolean retries = choice.cases().stream().anyMatch(each -> suspensions.in(each.guard()));
    return Stmt.sequence(
        retries
            ? matchWithRetries(choice, arm)
            : Stmt.assign(arm, match(choice, choice.selector(), null)),
        new Stmt.Comment("// A case comes here with its negative number, a resume with its point."),
        switchOnArm(choice, arm));
  }

  private static int numberOf(int index) {
    return -(index + 1);
  }

  private Stmt matchWithRetries(Stmt.Switch choice, Variable arm) {
    Variable selector = names.temporary("selector", choice.type());
    Variable matched = names.temporary("matched", KnownTypes.INT);
    Target retry = Target.unlabelled("matching");
    List<Stmt> body = new ArrayList<>();
    Code again = Code.of(selector).from(choice.selector().firstLine());
    body.add(Stmt.assign(matched, match(choice, again, matched)));
    for (int i = 0; i < choice.cases().size(); i++) {
      Code guard = choice.cases().get(i).guard();
      if (guard != null && suspensions.in(guard)) {
        Code isThisCase = Code.of(matched, " == ", numberOf(i)).with(Code.Precedence.CONJUNCTION);
        body.add(Stmt.when(isThisCase, Stmt.when(guard.negated(), Stmt.Jump.repeat(retry))));
      }
    }
    body.add(Stmt.Jump.leave(retry));
    return Stmt.sequence(
        new Stmt.Declare(selector, choice.selector()),
        new Stmt.Declare(matched, Code.of(0)),
        new Stmt.Comment("// If a guard that suspends is false, matching goes on below its case."),
        new Stmt.Loop(retry, null, new Stmt.Block(body), List.of()),
        Stmt.assign(arm, matched));
  }

  /** The switch expression that gives the number of the matching case, or 0 for none. */
  private Code match(Stmt.Switch choice, Code selector, @Nullable Variable lastTried) {
    List<Object> code = new ArrayList<>(List.of("switch (", selector, ") {\n"));
    for (int i = 0; i < choice.cases().size(); i++) {
      code.add(Code.of("  ", matchCase(choice.cases().get(i), numberOf(i), lastTried), "\n"));
    }
    code.add(choice.matching() == Stmt.Matching.CONSTANTS ? "  default -> 0;\n}" : "}");
    return Code.of(code.toArray());
  }

  private Code matchCase(Stmt.Case arm, int number, @Nullable Variable lastTried) {
    Code guard = arm.guard();
    boolean testedLater = suspensions.in(guard);
    List<Code> tests = new ArrayList<>();
    if (guard != null && lastTried != null) {
      tests.add(Code.of(lastTried, " > ", number));
    }
    if (guard != null && !testedLater) {
      tests.add(lastTried == null ? guard : guard.asCondition());
    }
    Code labels = labels(arm);
    Code head = tests.isEmpty() ? labels : Code.of(labels, " when ", Code.join(" && ", tests));

    List<Object> stores = new ArrayList<>();
    for (Variable kept : bindingsNeededLater(head, arm, testedLater)) {
      Variable matched = names.copyOf(kept, "Match", kept.type());
      head = rename(head, kept, matched);
      stores.add(Code.of(kept.written(), " = ", matched, "; "));
    }
    return stores.isEmpty()
        ? Code.of(head, " -> ", number, ";")
        : Code.of(head, " -> { ", Code.of(stores.toArray()), "yield ", number, "; }");
  }

  /**
   * In plain Java a constant label has no code, so its line loses its mark, as does a pattern's
   * where the body marks that line anyway. A constant local is spelled out, because the switch
   * itself may declare it.
   */
  private static Code labels(Stmt.Case arm) {
    Part.Line line = arm.labels().firstLine();
    boolean keepsLine =
        line != null
            && arm.labels().parts().stream().anyMatch(Part.Binding.class::isInstance)
            && !Mentions.lines(arm.body()).contains(line.number());
    return arm.labels()
        .replace(
            part -> {
              if (part instanceof Part.Use use && use.variable().constant() != null) {
                return "(" + use.variable().constant() + ")";
              }
              return part instanceof Part.Line && !keepsLine ? Code.EMPTY : part;
            });
  }

  private static List<Variable> bindingsNeededLater(Code head, Stmt.Case arm, boolean byGuard) {
    List<Variable> bindings = new ArrayList<>();
    for (Part part : partsOf(new Stmt.Eval(head))) {
      if (part instanceof Part.Binding binding) {
        bindings.add(binding.variable());
      }
    }
    if (!bindings.isEmpty()) {
      Stmt guard = byGuard ? new Stmt.Eval(requireNonNull(arm.guard())) : Stmt.sequence();
      bindings.retainAll(Mentions.in(Stmt.sequence(guard, arm.body())));
    }
    return bindings;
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
    boolean coversAll = choice.matching() != Stmt.Matching.CONSTANTS;
    List<Stmt.Case> cases = new ArrayList<>();
    for (Stmt.Case each : choice.cases()) {
      boolean isDefault = coversAll && cases.size() == choice.cases().size() - 1;
      Code label = Code.of(isDefault ? "default" : "case " + numberOf(cases.size()));
      cases.add(new Stmt.Case(label, null, withComment(each)));
    }
    return new Stmt.Switch(
        choice.target(),
        Code.of(arm).from(choice.selector().firstLine()),
        KnownTypes.INT,
        coversAll ? Stmt.Matching.CONSTANTS_AND_DEFAULT : Stmt.Matching.CONSTANTS,
        choice.arrows(),
        cases);
  }

  /** The body of a case, which starts by saying what the user's label was. */
  private static Stmt.Block withComment(Stmt.Case arm) {
    List<Stmt> statements = arm.body().statements();
    Stmt comment = Comments.quoting(arm.labels());
    return statements.size() == 1 && statements.get(0) instanceof Stmt.Block only
        ? new Stmt.Block(List.of(Stmt.Block.of(comment, only.contents())))
        : Stmt.Block.of(comment, arm.body().contents());
  }
}
