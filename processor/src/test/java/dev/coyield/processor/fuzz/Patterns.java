package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Switches.Label;
import dev.coyield.processor.fuzz.Switches.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Makes patterns, and the constructs that give their bindings a scope. */
final class Patterns {
  static final boolean JAVA_21 = Runtime.version().feature() >= 21;
  private static final boolean JAVA_22 = Runtime.version().feature() >= 22;

  private static final List<Type> TESTED =
      List.of(Type.BOXED_INT, Type.STRING, Type.BOXED_LONG, Type.NODE, Type.COLOR);

  private final BodyGenerator body;
  private final Dice dice;

  Patterns(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  /** An instanceof test; its bindings are added to the scope. */
  String bind(Scope scope, int depth) {
    return bind(scope, depth, () -> body.freeName(scope));
  }

  /** A condition for any place. Its bindings may leak from there, so their names are unique. */
  String test(Scope outer, int depth) {
    Scope scope = outer.nested();
    String test = bind(scope, depth, () -> "p" + body.nextId());
    String use = body.expressions.fill(dice.pick("%boolean", "t.holds($any)"), scope, depth);
    return dice.percent(60) ? test + " && " + use : "!(" + test + ") || " + use;
  }

  String conditional(Type type, Scope outer, int depth) {
    Scope scope = outer.nested();
    String test = bind(scope, depth);
    String matched = body.expressions.fill("#" + type.source, scope, depth);
    String otherwise = body.expressions.fill("#" + type.source, outer, depth);
    return dice.percent(60)
        ? test + " ? " + matched + " : " + otherwise
        : "!(" + test + ") ? " + otherwise + " : " + matched;
  }

  Code statement(Scope scope) {
    return dice.<Code>choice()
        .or(4, () -> ifMatches(scope))
        .or(3, () -> leaveUnlessMatches(scope))
        .or(2, () -> loopUntilMatches(scope))
        .take();
  }

  /** Guarded labels come first, so that none is dominated. */
  Shape switchShape(Scope outer) {
    List<Label> labels = new ArrayList<>();
    for (int i = dice.below(3); i > 0; i--) {
      Type type = testedType();
      labels.add(scope -> "case " + pattern(type, scope) + " when " + guard(scope));
    }
    if (dice.percent(40)) {
      labels.add(scope -> "case " + pattern(Type.OBJECT, scope));
    }
    for (Type type : dice.shuffled(TESTED).subList(0, dice.below(3))) {
      labels.add(scope -> "case " + pattern(type, scope));
    }
    String last = dice.pick("default", "case null, default", "case Object p" + body.nextId());
    if (!last.contains("null") && dice.percent(40)) {
      labels.add(0, scope -> "case null");
    }
    labels.add(scope -> last);
    return new Shape(body.fill(subject(testedType()), outer), labels, true, true);
  }

  private String guard(Scope scope) {
    List<String> guards =
        List.of("t.holds($any)", "%boolean && t.coin()", "Co.await(t.later(t.holds($any)))");
    return body.fill(body.expressions.pick(guards, scope), scope.guard());
  }

  private Code ifMatches(Scope outer) {
    Scope scope = outer.nested();
    String test = bind(scope, 1) + (dice.percent(40) ? body.fill(" && %boolean", scope) : "");
    Code matched = body.statements.block(scope);
    Code otherwise = body.statements.block(outer);
    // The bindings stay in scope if the other branch cannot complete.
    outer.reserveNewNames(scope);
    return new Code(
        dice.percent(60)
            ? "if (" + test + ") " + matched.braced() + " else " + otherwise.braced() + "\n"
            : "if (!(" + test + ")) " + otherwise.braced() + " else " + matched.braced() + "\n",
        matched.completes() || otherwise.completes());
  }

  private Code leaveUnlessMatches(Scope scope) {
    Code exit = body.statements.completing(scope).then(body.jumps.jump(scope));
    String test = "!(" + bind(scope, 1) + ")";
    String more = dice.percent(30) ? body.fill(" || !t.usually(%boolean)", scope) : "";
    return Code.of("if (" + test + more + ") " + exit.braced());
  }

  private Code loopUntilMatches(Scope scope) {
    Type type = dice.pick(TESTED);
    // JDK 17 can take a break in a nested statement for one that leaves the loop.
    String block = body.statements.simple(scope.flat()).braced();
    Scope before = scope.nested();
    String pattern = pattern(type, scope);
    before.reserveNewNames(scope);
    String subject = body.fill("(t.more() ? #Object : " + type.literals.get(0) + ")", before);
    String test = "!(" + subject + " instanceof " + pattern + ")";
    // No for loop: javac loses track of a binding that outlives one.
    return Code.of(
        dice.pick("while (" + test + ") " + block, "do " + block + " while (" + test + ");"));
  }

  private String bind(Scope scope, int depth, Supplier<String> names) {
    Type type = testedType();
    Scope before = scope.nested();
    String pattern = pattern(type, scope, names);
    before.reserveNewNames(scope);
    return body.expressions.fill(subject(type), before, depth) + " instanceof " + pattern;
  }

  /** OBJECT stands for a record pattern. */
  private Type testedType() {
    return JAVA_21 && dice.percent(35) ? Type.OBJECT : dice.pick(TESTED);
  }

  /** A template for an Object that is likely to match. */
  private String subject(Type type) {
    String likely = type == Type.OBJECT ? "t.pair()" : "$" + type.source;
    return dice.percent(25) ? "#Object" : "t.either(" + likely + ", $Object)";
  }

  private String pattern(Type type, Scope scope) {
    return pattern(type, scope, () -> body.freeName(scope));
  }

  private String pattern(Type type, Scope scope, Supplier<String> names) {
    if (type != Type.OBJECT) {
      return binding(type.source, type, scope, names);
    }
    String left =
        dice.percent(25)
            ? pattern(Type.OBJECT, scope, names)
            : component(Type.BOXED_INT, scope, names);
    return "Pair(" + left + ", " + component(Type.STRING, scope, names) + ")";
  }

  private String component(Type type, Scope scope, Supplier<String> names) {
    return dice.<String>choice()
        .or(4, () -> binding(type.source, type, scope, names))
        .or(3, () -> binding(dice.pick("var", "Object"), Type.OBJECT, scope, names))
        .or(JAVA_22 ? 1 : 0, () -> dice.pick("_", type.source + " _"))
        .take();
  }

  private String binding(String written, Type type, Scope scope, Supplier<String> names) {
    String name = names.get();
    scope.reserve(name);
    scope.allow(name, type, body.localAccess());
    return written + " " + name;
  }
}
