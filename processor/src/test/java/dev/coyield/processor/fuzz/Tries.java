package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Access;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes try statements. In the twin a stop is a thrown {@link Blocking.Stop}, so each statement
 * gets the clauses that make it behave there as a return.
 */
final class Tries {
  /** Any subsequence of one of these is a legal order of catch clauses. */
  private static final List<List<String>> CATCHES =
      List.of(
          List.of("Red", "Blue", "IllegalStateException", "RuntimeException", "Throwable"),
          List.of("Red | Blue", "NullPointerException | Fatal", "Exception"),
          List.of("Checked | Red", "RuntimeException | Error"),
          List.of("Checked", "Exception", "Error"));

  /** Tells the twin's {@link Stops} what is pending. */
  static final String NOTING =
      " catch (Throwable pending) { co.leaveWith(pending); throw pending; }";

  private final BodyGenerator body;
  private final Dice dice;

  Tries(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  Code statement(Scope scope) {
    int start = body.jumps.mark();
    boolean hasResources = dice.percent(30);
    List<String> caught =
        dice.percent(35)
            ? List.of()
            : dice.pick(CATCHES).stream().filter(type -> dice.percent(55)).toList();
    boolean hasFinally = dice.percent(45) || (caught.isEmpty() && !hasResources);

    Scope inner = scope.nested();
    String resources = hasResources ? resources(inner) : "";
    Code block = new Code(dice.percent(40) ? "t.risk();\n" : "", true);
    if (caught.stream().anyMatch(type -> type.contains("Checked"))) {
      block = Code.of(scope.inCoroutine ? "Co.mayThrow(Checked.class);" : "t.riskChecked();");
    }
    block = block.then(body.statements.block(inner));
    block = new Code(inTry(block.text()), block.completes());

    StringBuilder text = new StringBuilder();
    if (hasResources) {
      text.append("`try { `try (" + resources + ") " + block.braced());
      text.append("` catch (Stop stop) { throw stop.afterClosing(); } }`");
    } else {
      text.append("try " + block.braced());
    }
    text.append("` catch (Stop stop) { throw stop; }`");
    boolean completes = block.completes();
    for (String type : caught) {
      Code clause = catchClause(type, scope.nested());
      text.append(clause.text());
      completes |= clause.completes();
    }
    if (hasFinally) {
      int end = body.jumps.mark();
      Code cleanUp = body.statements.block(scope);
      text = new StringBuilder(withFinally(text.toString(), cleanUp.braced()));
      if (!cleanUp.completes()) {
        body.jumps.cancel(start, end);
        completes = false;
      }
    }
    return new Code(text + "\n", completes);
  }

  /** Tells the twin that the code's hand-overs to an async generator are no tail calls. */
  static String inTry(String code) {
    return code.replace("Co.handOver(`Sources.pages", "Co.passOn(`Sources.pages");
  }

  /** Adds a finally to a try. In the twin it says when it begins and ends, and what is pending. */
  static String withFinally(String attempt, String block) {
    return ("`try { `" + inTry(attempt) + "` finally {} }" + NOTING + "`")
        + (" finally `{ co.enterFinally(); try `" + inTry(block))
        + ("`" + NOTING + " finally { co.leaveFinally(); } }`");
  }

  private String resources(Scope scope) {
    List<String> resources = new ArrayList<>();
    for (int i = dice.between(1, 3); i > 0; i--) {
      if (dice.percent(10)) {
        resources.add("t.door");
        continue;
      }
      String name = body.reserveName(scope);
      List<String> values = List.of("t.open(%int)", "Co.await(t.later(t.open(%int)))");
      String value = body.fill(body.expressions.pick(values, scope), scope);
      resources.add(dice.pick("Resource ", "var ") + name + " = " + value);
      scope.allow(name, Type.INT, "Resource.id(" + name + ")", Access.READ);
    }
    return String.join("; ", resources);
  }

  private Code catchClause(String type, Scope scope) {
    String name = body.reserveName(scope);
    scope.allow(name, Type.THROWABLE, "((Throwable) " + name + ")", Access.READ);
    Code block = Code.of("t.log(" + name + ");").then(body.statements.block(scope));
    // A precise rethrow; in a closure it could let a checked exception out.
    if (scope.inCoroutine && dice.percent(15)) {
      block = block.then(Code.abrupt("throw " + name + ";"));
    }
    return new Code(" catch (" + type + " " + name + ") " + block.braced(), block.completes());
  }
}
