package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Construct;
import dev.coyield.processor.fuzz.Scope.Target;
import java.util.ArrayList;
import java.util.List;

/** Makes the statements that end abruptly, and remembers which targets they reach. */
final class Jumps {
  private record Jump(String keyword, Target target) {}

  private final BodyGenerator body;
  private final Dice dice;
  private final List<Jump> made = new ArrayList<>();

  Jumps(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  Target target(Construct construct, Scope scope) {
    int id = body.nextId();
    if (construct != Construct.BLOCK && dice.percent(50)) {
      return new Target(id, construct, null);
    }
    String label = dice.pick("outer", "loop", "block", "body", "found");
    return new Target(id, construct, scope.labels.contains(label) ? label + id : label);
  }

  /** Finishes a statement that was made inside the target. */
  Code labelled(Target target, Code statement) {
    return new Code(
        (target.label() == null ? "" : target.label() + ": ") + statement.text(),
        statement.completes() || made.contains(new Jump("break", target)));
  }

  boolean isContinued(Target loop) {
    return made.contains(new Jump("continue", loop));
  }

  int mark() {
    return made.size();
  }

  /** Forgets the jumps between two marks, as a finally block that cannot complete does. */
  void cancel(int from, int to) {
    made.subList(from, to).clear();
  }

  Code jump(Scope scope) {
    List<Jump> jumps = possibleJumps(scope);
    return dice.<Code>choice()
        .or(jumps.isEmpty() ? 0 : 12, () -> make(dice.pick(jumps), scope))
        .or(3, () -> leave(scope))
        .or(2, () -> throwStatement(scope))
        .take();
  }

  /** A jump after which a loop's bindings still outlive it. */
  Code otherThanBreak(Scope scope) {
    List<Jump> jumps =
        possibleJumps(scope).stream().filter(jump -> jump.keyword().equals("continue")).toList();
    return dice.percent(40) ? make(dice.pick(jumps), scope) : leave(scope);
  }

  /** Leaves the method, or the switch expression if there is one. */
  Code leave(Scope scope) {
    if (scope.yieldType == null) {
      return returnStatement(scope);
    }
    String value = body.expressions.of(scope.yieldType, scope);
    // javac would read this as a call of a method named yield.
    boolean looksLikeCall = value.startsWith("(") && value.contains(",");
    return Code.abrupt("yield " + (looksLikeCall ? "t.see(" + value + ")" : value) + ";");
  }

  Code returnStatement(Scope scope) {
    if (scope.inCoroutine && scope.kind == Kind.BLOCK) {
      return Code.abrupt("return;");
    }
    String template = scope.inCoroutine && !scope.kind.isBlock() ? resultOf(scope.kind) : "%int";
    return Code.abrupt("return " + body.fill(template, scope) + ";");
  }

  Code throwStatement(Scope scope) {
    String type = dice.pick("Red", "Blue", "Fatal", scope.inCoroutine ? "Checked" : "Red");
    return Code.abrupt(body.fill("throw new " + type + "(%int);", scope));
  }

  Code make(String keyword, Target target, Scope scope) {
    return make(new Jump(keyword, target), scope);
  }

  private Code make(Jump jump, Scope scope) {
    made.add(jump);
    String label = jump.target().label();
    boolean bare = label == null || (needsNoLabel(jump, scope) && dice.percent(50));
    return Code.abrupt(jump.keyword() + (bare ? "" : " " + label) + ";");
  }

  private String resultOf(Kind kind) {
    if (kind.handOver != null && dice.percent(15)) {
      return (kind.isRoutine() ? "`Co.await(`" : "`Co.handOver(`") + kind.handOver + "`)`";
    }
    if (dice.percent(5)) {
      return "null";
    }
    return kind.isRoutine() && kind.value != null
        ? "Co.result(%" + kind.value.source + ")"
        : "Co.done()";
  }

  private static List<Jump> possibleJumps(Scope scope) {
    List<Jump> jumps = new ArrayList<>();
    for (Target target : scope.targets) {
      jumps.add(new Jump("break", target));
      if (target.construct() == Construct.LOOP) {
        jumps.add(new Jump("continue", target));
      }
    }
    jumps.removeIf(jump -> jump.target().label() == null && !needsNoLabel(jump, scope));
    return jumps;
  }

  private static boolean needsNoLabel(Jump jump, Scope scope) {
    Target innermost = null;
    for (Target target : scope.targets) {
      if (target.construct() == Construct.LOOP
          || (target.construct() == Construct.SWITCH && jump.keyword().equals("break"))) {
        innermost = target;
      }
    }
    return jump.target().equals(innermost);
  }
}
