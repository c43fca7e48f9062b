package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Use;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes expressions, mostly by filling the holes in the templates of {@link Grammar}. */
final class Expressions {
  private static final Pattern HOLE = Pattern.compile("([$#%@])([A-Za-z]{3,}(?:\\[])?)");
  private static final Pattern WIDE_OPERAND =
      Pattern.compile(
          "(?i)([$#%@](long|double|num)|tally|choose).*[$#%@]|[$#%@].*[#%](long|double|num)");

  private final BodyGenerator body;
  private final Dice dice;

  Expressions(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  String fill(String template, Scope scope) {
    return fill(template, scope, dice.pick(List.of(0, 1, 1, 1, 2, 2, 3)));
  }

  String fill(String template, Scope outer, int depth) {
    Scope scope = WIDE_OPERAND.matcher(template).find() ? outer.withoutTry() : outer;
    return HOLE.matcher(template)
        .replaceAll(
            hole -> {
              Type type = type(hole.group(2));
              return Matcher.quoteReplacement(
                  switch (hole.group(1)) {
                    case "$" -> of(type, scope, depth);
                    case "#" -> operand(of(type, scope, depth));
                    case "%" -> boxedOrNot(type, scope, depth);
                    default -> place(type, scope, depth);
                  });
            });
  }

  String of(Type type, Scope scope) {
    return fill("$" + type.source, scope);
  }

  /** One of the templates that are legal in this scope. */
  String pick(List<String> templates, Scope scope) {
    return dice.pick(
        templates.stream().filter(text -> body.canAwait(scope) || !text.contains("Co.")).toList());
  }

  private String of(Type type, Scope scope, int depth) {
    if (depth <= 0) {
      return leaf(type, scope, depth);
    }
    int below = depth - 1 - dice.below(2);
    String name = type.source;
    int statements = body.hasRoom(scope) ? 1 : 0;
    return dice.<String>choice()
        .or(4, () -> leaf(type, scope, depth))
        .or(14, () -> fill(pick(Grammar.expressions(type), scope), scope, below))
        .or(3, () -> fill("t.see($" + name + ")", scope, below))
        .or(2, () -> fill("%boolean ? #" + name + " : #" + name, scope, below))
        .or(2, () -> fill("@" + name + " = $" + name, scope, below))
        .or(body.canAwait(scope) ? 6 : 0, () -> exactAwait(type, scope, depth - 1))
        .or(2 * statements, () -> body.switches.expression(type, scope))
        .or(
            type == Type.INT ? (scope.inCoroutine ? 2 : 8) * statements : 0,
            () -> body.blocks.expression(scope))
        .or(1, () -> body.patterns.conditional(type, scope, below))
        .or(type == Type.BOOLEAN ? 3 : 0, () -> body.patterns.test(scope, below))
        .or(type == Type.SUPPLIER ? 20 * statements : 0, () -> body.closures.supplier(scope))
        .take();
  }

  private String leaf(Type type, Scope scope, int depth) {
    List<Use> uses =
        scope.uses.stream()
            .filter(use -> use.type() == type)
            .filter(use -> depth >= 0 || !HOLE.matcher(use.template()).find())
            .toList();
    if (uses.isEmpty() || dice.percent(20)) {
      return dice.pick(type.literals);
    }
    return fill(recent(uses).template(), scope, Math.min(depth, 1) - 1);
  }

  /** Favours the latest declarations, so that locals are used after a suspension. */
  private Use recent(List<Use> uses) {
    return uses.get(Math.max(dice.below(uses.size()), dice.below(uses.size())));
  }

  /** A local or a field that may be assigned. */
  String variable(Type type, Scope scope) {
    List<Use> variables = variables(type, scope);
    return variables.isEmpty() ? "Home.this." + type.field : recent(variables).template();
  }

  private static List<Use> variables(Type type, Scope scope) {
    return scope.uses.stream()
        .filter(use -> use.type() == type && use.access().canAssign())
        .toList();
  }

  private String place(Type type, Scope scope, int depth) {
    if (scope.inGuard) {
      return "(new " + type.source + "[] {" + type.literals.get(0) + "})[0]";
    }
    List<Use> variables = variables(type, scope);
    List<String> others = Grammar.places(type);
    return dice.<String>choice()
        .or(variables.isEmpty() ? 0 : 8, () -> recent(variables).template())
        .or(1, () -> "Home.this." + type.field)
        .or(depth < 0 ? 0 : 1, () -> fill("owner(%int)." + type.field, scope, depth - 1))
        .or(
            depth < 0 || others.isEmpty() ? 0 : 5,
            () -> fill(pick(others, scope), scope, depth - 1))
        .take();
  }

  private String boxedOrNot(Type type, Scope scope, int depth) {
    if (body.canAwait(scope) && dice.percent(depth < 0 ? 12 : 25)) {
      return await(type, scope, depth - 1);
    }
    return operand(of(dice.percent(15) ? type.boxed() : type, scope, depth));
  }

  private String exactAwait(Type type, Scope scope, int depth) {
    return (type.isPrimitive() ? "(" + type.source + ") " : "") + await(type, scope, depth);
  }

  private String await(Type type, Scope scope, int depth) {
    String source = dice.pick("later", "later", "later", "future", "ready");
    return "Co.await(t." + source + "(" + of(type, scope, depth) + "))";
  }

  private Type type(String name) {
    return switch (name) {
      case "any" -> dice.percent(30) ? Type.INT : dice.pick(Type.PRINTABLE);
      case "num" -> dice.pick(Type.NUMERIC);
      default -> Type.named(name);
    };
  }

  /** Adds parentheses unless the expression is a primary. */
  private static String operand(String expression) {
    int nesting = 0;
    for (int i = 0; i < expression.length(); i++) {
      char c = expression.charAt(i);
      if (c == '(' || c == '[') {
        nesting++;
      } else if (c == ')' || c == ']') {
        nesting--;
      } else if (nesting == 0 && " +-!~".indexOf(c) >= 0) {
        return "(" + expression + ")";
      }
    }
    return expression;
  }
}
