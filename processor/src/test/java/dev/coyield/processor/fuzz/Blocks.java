package dev.coyield.processor.fuzz;

/** Makes blocks: lambdas that are the bodies of routines. They can stand wherever an int can. */
final class Blocks {
  private final BodyGenerator body;
  private final Dice dice;

  Blocks(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  /** An expression of type int. Code that cannot await the block runs it to its end. */
  String expression(Scope outer) {
    body.countStatement();
    Scope scope = outer.block(Kind.VALUE_BLOCK);
    String code =
        dice.percent(35)
            ? body.fill("%int + Co.await(t.later(%int))", scope.flat())
            : statements(scope).then(body.jumps.returnStatement(scope)).braced();
    return "(int) "
        + (body.canAwait(outer) ? "Co.await" : "t.run")
        + "(Co.<Integer>routine(() -> "
        + code
        + "))";
  }

  /** A statement whose block gives no value, and may run off its end. */
  Code statement(Scope outer) {
    Scope scope = outer.block(Kind.BLOCK);
    String code = dice.percent(15) ? "Co.yield()" : statements(scope).braced();
    String use = body.canAwait(outer) ? dice.pick("Co.await", "Co.yield") : "t.run";
    return Code.of(use + "(Co.routine(() -> " + code + "));");
  }

  private Code statements(Scope scope) {
    return body.statements.suspension(scope).then(body.statements.statements(scope));
  }
}
