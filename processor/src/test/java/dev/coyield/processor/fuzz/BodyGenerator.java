package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Access;
import java.util.List;

/**
 * Makes one random body that javac accepts and that ends. Text between backticks belongs to the
 * plain twin alone.
 */
final class BodyGenerator {
  static final String PARAMETERS = "Probe t, int count, String text, Object thing";

  /** Few, so that they are reused; some are the owner's fields, some a machine might want. */
  private static final List<String> NAMES =
      List.of(
          "a",
          "b",
          "i",
          "e",
          "x",
          "hp",
          "name",
          "score",
          "alive",
          "at",
          "self",
          "state",
          "view",
          "done",
          "result",
          "failure",
          "iterator",
          "i2",
          "ending",
          "arm",
          "java",
          "dev",
          "fuzzed",
          "Steps",
          "ORIGIN");

  final Expressions expressions;
  final Statements statements;
  final Declarations declarations;
  final Jumps jumps;
  final Loops loops;
  final Tries tries;
  final Switches switches;
  final Patterns patterns;
  final Closures closures;
  final Blocks blocks;

  private final Kind kind;
  private final Dice dice;
  private int statementsLeft;
  private int nextId;

  BodyGenerator(Kind kind, Dice dice) {
    this.kind = kind;
    this.dice = dice;
    // Many small bodies: a fault then also shows in one that is easy to read.
    statementsLeft = dice.between(1, dice.percent(50) ? 4 : dice.percent(65) ? 10 : 20);
    expressions = new Expressions(this, dice);
    statements = new Statements(this, dice);
    declarations = new Declarations(this, dice);
    jumps = new Jumps(this, dice);
    loops = new Loops(this, dice);
    tries = new Tries(this, dice);
    switches = new Switches(this, dice);
    patterns = new Patterns(this, dice);
    closures = new Closures(this, dice);
    blocks = new Blocks(this, dice);
  }

  String generate() {
    Scope scope = methodScope();
    Code code = Code.EMPTY;
    while (code.completes() && statementsLeft > 0) {
      code = code.then(statements.statement(scope)).then(statements.perhapsSuspension(scope));
    }
    code = code.then(statements.logLocals(scope)).then(jumps.returnStatement(scope));
    return kind.isBlock() ? "return Co.routine(() -> " + code.braced() + ");\n" : code.text();
  }

  String fill(String template, Scope scope) {
    return expressions.fill(template, scope);
  }

  boolean canAwait(Scope scope) {
    return scope.inCoroutine && scope.kind.waits();
  }

  /** Whether a construct that holds further statements may start here. */
  boolean hasRoom(Scope scope) {
    return statementsLeft > 0 && scope.depth < Scope.MAX_DEPTH;
  }

  void countStatement() {
    statementsLeft--;
  }

  int nextId() {
    return ++nextId;
  }

  String freeName(Scope scope) {
    String name = dice.pick(NAMES);
    return scope.isLocal(name) ? "v" + nextId() : name;
  }

  /** Picks a name for a new local and starts its scope. */
  String reserveName(Scope scope) {
    String name = freeName(scope);
    scope.reserve(name);
    return name;
  }

  Access localAccess() {
    return dice.percent(55) ? Access.WRITE_LOCAL : Access.READ;
  }

  private Scope methodScope() {
    Scope scope = new Scope();
    scope.kind = kind;
    scope.allow("this", Type.INT, "this.hp", Access.WRITE_FIELD);
    scope.allow("this", Type.INT, "super.overridden(%int)", Access.READ);
    for (Type type : Type.values()) {
      scope.allow(type.field, type, Access.WRITE_FIELD);
    }
    return scope
        .with("count", Type.INT, parameterAccess())
        .with("text", Type.STRING, parameterAccess())
        .with("thing", Type.OBJECT, parameterAccess());
  }

  private Access parameterAccess() {
    return kind.isBlock() ? Access.READ : localAccess();
  }
}
