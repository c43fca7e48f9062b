package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Access;
import dev.coyield.processor.fuzz.Scope.Construct;
import dev.coyield.processor.fuzz.Scope.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Makes switch statements and expressions, in both the old and the arrow form. */
final class Switches {
  /** A case label, made when its turn comes because it declares its bindings in the given scope. */
  interface Label extends Function<Scope, String> {}

  /** An exhaustive switch always runs an arm; no arm may fall into a label that binds. */
  record Shape(String selector, List<Label> labels, boolean exhaustive, boolean binds) {}

  private record Selector(String template, List<String> constants) {}

  private static final List<Selector> SELECTORS =
      List.of(
          new Selector("%int & 3", List.of("0", "1", "2, 3")),
          new Selector("%int", List.of("0", "1, 5", "2", "200")),
          new Selector("%char", List.of("'a'", "'z', '0'", "'g'")),
          new Selector("$String", List.of("\"a\"", "\"Aa\"", "\"BB\", \"b\"")),
          new Selector("$Color", List.of("RED", "GREEN", "BLUE")));

  private final BodyGenerator body;
  private final Dice dice;

  Switches(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  Code statement(Scope outer) {
    Target target = body.jumps.target(Construct.SWITCH, outer);
    Scope scope = outer.inside(target);
    Shape shape = shape(scope, false);
    Code arms =
        dice.percent(55)
            ? groups(shape, scope, inner -> body.jumps.make("break", target, inner))
            : rules(shape, scope);
    String text = "switch (" + shape.selector() + ") " + arms.braced() + "\n";
    return body.jumps.labelled(target, new Code(text, arms.completes() || !shape.exhaustive()));
  }

  String expression(Type type, Scope outer) {
    body.countStatement();
    Scope scope = outer.switchExpression(type);
    scope.depth++;
    Shape shape = shape(scope, true);
    Code arms = dice.percent(35) ? groups(shape, scope, body.jumps::leave) : results(shape, scope);
    return "switch (" + shape.selector() + ") " + arms.braced();
  }

  private Shape shape(Scope scope, boolean isExpression) {
    if (Patterns.JAVA_21 && dice.percent(40)) {
      return body.patterns.switchShape(scope);
    }
    Selector selector = dice.pick(SELECTORS);
    List<String> constants = dice.shuffled(selector.constants());
    List<String> labels = new ArrayList<>();
    constants.stream().limit(dice.between(1, 3)).forEach(text -> labels.add("case " + text));
    boolean isEnum = selector.template().equals("$Color");
    boolean exhaustive = isExpression && isEnum && labels.size() == constants.size();
    if (Patterns.JAVA_21 && selector.template().startsWith("$") && dice.percent(40)) {
      labels.add(dice.below(labels.size() + 1), "case null");
      labels.add("default");
      exhaustive = true;
    } else if (!exhaustive && (isExpression || dice.percent(60))) {
      labels.add(dice.below(labels.size() + 1), "default");
      exhaustive = true;
    }
    return new Shape(
        body.fill(selector.template(), scope),
        labels.stream().<Label>map(text -> unused -> text).toList(),
        exhaustive,
        false);
  }

  /** Old-style groups, which fall through and share a local. */
  private Code groups(Shape shape, Scope outer, Function<Scope, Code> leave) {
    Scope shared = outer.nested();
    Type type = dice.pick(Type.WEIGHTED);
    String local = dice.percent(50) ? body.reserveName(shared) : null;
    StringBuilder text = new StringBuilder();
    boolean completes = true;
    boolean isExpression = outer.targets.isEmpty();
    for (int i = 0; i < shape.labels().size(); i++) {
      Scope scope = shared.nested();
      Code group = Code.of(shape.labels().get(i).apply(scope) + ":");
      if (local != null && (i == 0 || dice.percent(70))) {
        String value = body.expressions.of(type, scope);
        group =
            group.then(Code.of((i == 0 ? type.source + " " : "") + local + " = " + value + ";"));
        scope.allow(local, type, Access.WRITE_LOCAL);
      }
      boolean mustYield = isExpression && i == shape.labels().size() - 1;
      group =
          group.then(
              mustYield ? body.statements.completing(scope) : body.statements.statements(scope));
      if (group.completes() && (mustYield || shape.binds() || dice.percent(55))) {
        group = group.then(leave.apply(scope));
      }
      shared.reserveNewNames(scope);
      text.append(group.text());
      completes = group.completes();
    }
    return new Code(text.toString(), completes);
  }

  private Code rules(Shape shape, Scope outer) {
    StringBuilder text = new StringBuilder();
    boolean completes = false;
    for (Label label : shape.labels()) {
      Scope scope = outer.nested();
      text.append(label.apply(scope)).append(" -> ");
      Code arm = body.statements.substatement(scope);
      boolean needsBraces = arm.text().startsWith("assert") || arm.text().equals(";");
      text.append(needsBraces ? "{ " + arm.text() + " }" : arm.text()).append('\n');
      completes |= arm.completes();
    }
    return new Code(text.toString(), completes);
  }

  /** The rules of a switch expression; the first is sure to give a result. */
  private Code results(Shape shape, Scope outer) {
    StringBuilder text = new StringBuilder();
    for (Label label : shape.labels()) {
      Scope scope = outer.nested();
      int later = text.isEmpty() ? 0 : 1;
      text.append(label.apply(scope)).append(" -> ");
      text.append(
          dice.<String>choice()
              .or(5, () -> body.expressions.fill("$" + scope.yieldType.source + ";\n", scope, 1))
              .or(2, () -> resultBlock(body.statements.completing(scope), scope))
              .or(5 * later, () -> resultBlock(body.statements.statements(scope), scope))
              .or(later, () -> body.jumps.throwStatement(scope).text())
              .take());
    }
    return new Code(text.toString(), false);
  }

  private String resultBlock(Code start, Scope scope) {
    return (start.completes() ? start.then(body.jumps.leave(scope)) : start).braced() + "\n";
  }
}
