package dev.coyield.processor.fuzz;

import static java.util.stream.Collectors.joining;

import dev.coyield.processor.fuzz.Scope.Construct;
import dev.coyield.processor.fuzz.Scope.Target;
import dev.coyield.processor.fuzz.Scope.Use;
import java.util.List;

/** Makes blocks and the simple statements, and chooses among all the others. */
final class Statements {
  private static final List<String> WAITS =
      List.of(
          "Co.yield();",
          "Co.yield();",
          "Co.yield(null);",
          "Co.yield(t.later($any));",
          "Co.yield(t.future($any));",
          "Co.await(t.later($any));",
          "Co.await(t.future($any));",
          "Co.yield(Wait.frames(t.zero(%int)));",
          "Co.yield(Wait.seconds(t.zero(%int)));");

  private final BodyGenerator body;
  private final Dice dice;

  Statements(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  /** A statement of a block; what it declares is added to the scope. */
  Code statement(Scope scope) {
    int room = body.hasRoom(scope) ? 1 : 0;
    body.countStatement();
    return dice.<Code>choice()
        .or(20, () -> simple(scope))
        .or(scope.inCoroutine && !scope.inGuard ? 5 : 0, () -> changedMeanwhile(scope))
        .or(10, () -> body.declarations.local(scope))
        .or(scope.depth == 0 ? 1 : 6, () -> guardedJump(scope))
        .or(4 * room, () -> body.declarations.assignedLater(scope))
        .or(4 * room, () -> body.closures.declaration(scope))
        .or((scope.inCoroutine ? 3 : 12) * room, () -> body.blocks.statement(scope))
        .or(6 * room, () -> ifStatement(scope))
        .or(10 * room, () -> body.loops.loop(scope))
        .or(scope.allowsTry ? 14 * room : 0, () -> body.tries.statement(scope))
        .or(6 * room, () -> body.switches.statement(scope))
        .or(7 * room, () -> body.patterns.statement(scope))
        .or(2 * room, () -> labelledBlock(scope))
        // Inside a switch expression, JDK 17 compiles synchronized to invalid bytecode.
        .or(scope.yieldType == null ? room : 0, () -> synchronizedBlock(scope))
        .take();
  }

  /** The statements of a block, which may end in a jump. */
  Code block(Scope outer) {
    return statements(outer.nested());
  }

  /** As {@link #block}, but declares into the given scope. */
  Code statements(Scope scope) {
    scope.depth++;
    Code code = dice.percent(50) ? perhapsSuspension(scope) : Code.EMPTY;
    int length = dice.percent(4) ? 0 : dice.between(1, body.hasRoom(scope) ? 3 : 1);
    for (int i = 0; i < length && code.completes(); i++) {
      code = code.then(statement(scope)).then(perhapsSuspension(scope));
    }
    if (code.completes() && dice.percent(30)) {
      code = code.then(logLocals(scope));
    }
    if (code.completes() && dice.percent(scope.targets.isEmpty() ? 7 : 20)) {
      code = code.then(body.jumps.jump(scope));
    }
    scope.depth--;
    return code;
  }

  /** Statements that complete normally and declare nothing for those that follow. */
  Code completing(Scope scope) {
    Code block = block(scope);
    return Code.of((block.completes() ? "" : "if (t.coin()) ") + block.braced());
  }

  /** The body of an if or a loop, which needs no braces; it ends without a line break. */
  Code substatement(Scope scope) {
    if (dice.percent(15)) {
      return new Code(simple(scope).text().strip(), true);
    }
    Code block = block(scope);
    return new Code(block.braced(), block.completes());
  }

  /** Shows the values of the latest locals, so that a lost one changes the trace. */
  Code logLocals(Scope scope) {
    List<String> locals =
        scope.uses.stream()
            .filter(use -> scope.isLocal(use.name()))
            .map(Use::template)
            .filter(template -> !template.contains("%"))
            .toList();
    return Code.of(
        locals.stream()
            .skip(Math.max(0, locals.size() - dice.between(1, 5)))
            .collect(joining(", ", "t.log(\"locals\"" + (locals.isEmpty() ? "" : ", "), ");")));
  }

  Code simple(Scope scope) {
    String type = dice.pick(Type.WEIGHTED).source;
    String template =
        dice.<String>choice()
            .or(scope.inCoroutine ? 8 : 0, () -> marker(scope))
            .or(7, () -> body.expressions.pick(Grammar.STATEMENTS, scope))
            .or(2, () -> "@" + type + " = $" + type + ";")
            .or(2, () -> "t.see($" + type + ");")
            .take();
    return Code.of(body.fill(template, scope));
  }

  /** Reads a variable left of a suspending operand that assigns it, so that a late read shows. */
  private Code changedMeanwhile(Scope scope) {
    Type type =
        dice.pick(List.of(Type.INT, Type.INT, Type.BOXED_INT, Type.STRING, Type.NODE, Type.INTS));
    String variable = body.expressions.variable(type, scope);
    String store = variable + " = $" + type.source;
    String change =
        body.canAwait(scope) && dice.percent(80)
            ? "Co.await(t.later(" + store + "))"
            : "(switch (0) { default -> { " + marker(scope) + " yield " + store + "; } })";
    String template = dice.pick(Grammar.changes(type));
    return Code.of(
        body.fill(template.replace("VAR", variable).replace("CHANGE", change), scope.flat()));
  }

  Code perhapsSuspension(Scope scope) {
    return dice.percent(scope.kind.waits() ? 25 : 40) ? suspension(scope) : Code.EMPTY;
  }

  /** A statement that suspends, where one may. */
  Code suspension(Scope scope) {
    return scope.inCoroutine
        ? Code.of(body.expressions.fill(marker(scope), scope.flat(), 0))
        : Code.EMPTY;
  }

  private String marker(Scope scope) {
    if (scope.kind.waits()) {
      return scope.kind.isRoutine() || dice.percent(45) ? dice.pick(WAITS) : "Co.emit(%int);";
    }
    Type element = scope.kind.value;
    String hole = "%" + (element != Type.STRING && dice.percent(30) ? "int" : element.source);
    if (dice.percent(75)) {
      return "Co.yield(" + hole + ");";
    }
    String source = dice.pick("t.items", "t.stream", "Arrays.asList");
    return "Co.yieldAll(" + source + "(" + hole + ", " + hole + "));";
  }

  private Code guardedJump(Scope scope) {
    String condition = body.fill(dice.pick("t.coin()", "%boolean && t.coin()"), scope);
    return Code.of("if (" + condition + ") " + body.jumps.jump(scope).text().strip());
  }

  private Code ifStatement(Scope scope) {
    String head = body.fill(dice.percent(12) ? dice.pick("true", "false") : "%boolean", scope);
    Code then = substatement(scope);
    String text = "if (" + head + ") " + then.text();
    if (dice.percent(45)) {
      return Code.of(text);
    }
    Code otherwise = dice.percent(25) ? ifStatement(scope) : substatement(scope);
    return new Code(
        text + " else " + otherwise.text().strip() + "\n",
        then.completes() || otherwise.completes());
  }

  private Code labelledBlock(Scope scope) {
    Target target = body.jumps.target(Construct.BLOCK, scope);
    Scope inner = scope.inside(target);
    if (scope.allowsTry && dice.percent(30)) {
      return body.jumps.labelled(target, body.tries.statement(inner));
    }
    Code block = block(inner);
    return body.jumps.labelled(target, new Code(block.braced() + "\n", block.completes()));
  }

  /** The lock may be awaited; the block may not suspend. */
  private Code synchronizedBlock(Scope scope) {
    String lock = body.fill("$Node", scope);
    String statement = body.fill("t.log($any);", scope.lambda());
    return Code.of("synchronized (" + lock + ") {\n" + statement + "\n}");
  }
}
