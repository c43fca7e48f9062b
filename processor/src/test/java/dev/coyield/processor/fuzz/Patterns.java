package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Access;
import dev.coyield.processor.fuzz.Scope.Construct;
import dev.coyield.processor.fuzz.Scope.Target;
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
        .or(3, () -> loopUntilMatches(scope))
        .or(scope.inCoroutine && scope.allowsTry ? 6 : 0, () -> loopInATry(scope))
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

  /** A jump out of a try that suspends becomes a break, which javac takes into account. */
  private Code loopInATry(Scope outer) {
    Scope scope = outer.nested();
    Code block = body.statements.suspension(scope).then(loopUntilMatches(scope));
    return Code.of("try " + block.braced() + " finally {\nt.log(\"left\");\n}");
  }

  /** A loop whose binding outlives it, often after another variable of the same name. */
  private Code loopUntilMatches(Scope outer) {
    // After a for loop, javac loses track of the binding once another variable is declared.
    boolean isFor = dice.percent(25);
    Scope scope = isFor ? outer.nested() : outer;
    Type type = dice.pick(TESTED);
    String name = body.freeName(scope);
    Code earlier = dice.percent(50) ? namesake(name, type, scope) : Code.EMPTY;

    // JDK 17 can take a break in a nested statement for one that leaves the loop.
    Scope inside = scope.inside(new Target(body.nextId(), Construct.LOOP, null)).flat();
    // A loop that does not suspend is copied as text, and its binding may stay a local.
    boolean isQuiet = dice.percent(60);
    Code repeated = isQuiet ? Code.EMPTY : body.statements.simple(inside);
    if (isQuiet || dice.percent(50)) {
      repeated =
          repeated.then(
              Code.of("if (t.coin()) " + body.jumps.otherThanBreak(inside).text().strip()));
    }
    Scope before = scope.nested();
    String pattern = pattern(type, scope, () -> name);
    before.reserveNewNames(scope);
    String other = isQuiet ? "t.object()" : "#Object";
    String subject = body.fill("(t.more() ? " + other + " : " + type.literals.get(0) + ")", before);
    String test = "!(" + subject + " instanceof " + pattern + ")";
    if (dice.percent(25)) {
      test += " || t.holds(" + name + ") && t.more()";
    }
    String block = repeated.braced();
    Code use = Code.of("t.log(" + name + ");");
    if (isFor) {
      Code loop = Code.of("for (; " + test + "; t.log()) " + block);
      return earlier.then(Code.of(loop.then(use).braced()));
    }
    String loop =
        dice.pick("while (" + test + ") " + block, "do " + block + " while (" + test + ");");
    return earlier
        .then(Code.of(loop))
        .then(dice.percent(30) ? switchThatShares() : Code.EMPTY)
        .then(dice.percent(80) ? use : Code.EMPTY);
  }

  /** A local that is kept in a field, to which its name could fall through. */
  private Code namesake(String name, Type type, Scope outer) {
    Scope scope = outer.with(name, type, Access.READ);
    Code block =
        Code.of(type.source + " " + name + " = " + dice.pick(type.literals) + ";")
            .then(body.statements.suspension(scope))
            .then(Code.of("t.log(" + name + ");"));
    return Code.of(block.braced());
  }

  /** Its variable takes the slot that a binding has just left. */
  private Code switchThatShares() {
    return Code.of(
        """
        switch (t.index(1)) {
        case 0:
        int %1$s = 1;
        t.log(%1$s);
        break;
        case 1:
        %1$s = 2;
        t.log(%1$s);
        }"""
            .formatted("n" + body.nextId()));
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
