package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Access;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Declares locals: with an initialiser, as constants, or definitely assigned later. */
final class Declarations {
  private static final Pattern PART = Pattern.compile("ASSIGN;|OTHER;");

  private static final List<String> ONCE =
      List.of(
          "if (%boolean) {\nOTHER;\nASSIGN;\n} else {\nASSIGN;\n}",
          "if (t.usually(%boolean)) {\nASSIGN;\nOTHER;\n} else throw new Red(1);",
          "if (true) {\nOTHER;\nASSIGN;\n}",
          "switch (%int) {\ncase 1:\nASSIGN;\nbreak;\ncase 2:\nOTHER;\ndefault:\nASSIGN;\n}",
          Tries.withFinally("try {\nASSIGN;\n}", "{\nOTHER;\n}"),
          "if (!(t.usually(%boolean) && t.accept(STORE))) throw new Blue(1);",
          "t.log(%int, STORE, %int);");

  /** These would not leave a variable effectively final. */
  private static final List<String> REPEATEDLY =
      List.of(
          "try {\nOTHER;\nASSIGN;\n} catch (Red | Blue CAUGHT) {\nASSIGN;\n}",
          Tries.withFinally("try {\nOTHER;\n}", "{\nASSIGN;\n}"),
          "while (true) {\nOTHER;\nASSIGN;\nif (!t.more()) break;\n}",
          "do {\nASSIGN;\nOTHER;\n} while (t.more());",
          "while (t.more() || !t.accept(STORE)) {\nOTHER;\n}");

  private final BodyGenerator body;
  private final Dice dice;

  Declarations(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  Code local(Scope scope) {
    return Code.of(
        dice.<String>choice()
                .or(14, () -> variables(scope))
                .or(2, () -> constant(scope))
                .or(1, () -> array(scope))
                .or(1, () -> intersection(scope))
                .or(2, () -> ofTypeParameter(scope))
                .or(1, () -> outOfReach(scope))
                .take()
            + ";");
  }

  /** A declaration of one or two variables, without its semicolon. */
  String variables(Scope scope) {
    Type type = dice.pick(Type.WEIGHTED);
    Access access = body.localAccess();
    String modifier = access == Access.READ && dice.percent(30) ? "final " : "";
    if (dice.percent(20)) {
      // No statements in the value: javac takes a variable of the same name there for this one.
      String name = body.reserveName(scope);
      String value = body.fill("$" + type.source, scope.flat());
      scope.allow(name, type, access);
      return modifier + "var " + name + " = " + value;
    }
    String first = modifier + type.source + " " + declarator(type, "%", access, scope);
    return dice.percent(15) ? first + ", " + declarator(type, "$", access, scope) : first;
  }

  Code assignedLater(Scope scope) {
    Type type = dice.pick(Type.WEIGHTED);
    Access access = body.localAccess();
    String name = body.reserveName(scope);
    String modifier = access == Access.READ && dice.percent(50) ? "final " : "";
    Code code = Code.of(modifier + type.source + " " + name + ";");
    if (dice.percent(40)) {
      code = code.then(body.statements.simple(scope));
    }
    code = code.then(Code.of(assign(name, type, access, scope.withoutTargets())));
    scope.allow(name, type, access);
    return code;
  }

  /** A statement after which the variable is definitely assigned; a READ one only once. */
  private String assign(String name, Type type, Access access, Scope scope) {
    String store = name + " = $" + type.source;
    if (!body.hasRoom(scope) || !scope.allowsTry || dice.percent(25)) {
      return body.fill(store + ";", scope);
    }
    body.countStatement();
    String template =
        dice.pick(access == Access.READ || dice.percent(50) ? ONCE : REPEATEDLY)
            .replace("STORE", store)
            .replace("CAUGHT", "caught" + body.nextId());
    return PART.matcher(body.fill(template, scope))
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    part.group().equals("ASSIGN;")
                        ? assign(name, type, access, scope)
                        : body.statements.completing(scope).text().strip()));
  }

  private String declarator(Type type, String hole, Access access, Scope scope) {
    String name = body.reserveName(scope);
    String value = body.fill(hole + type.source, scope);
    scope.allow(name, type, access);
    return name + " = " + value;
  }

  /** A constant variable, with uses that compile, or give their value, only if it stays one. */
  private String constant(Scope scope) {
    String name = body.reserveName(scope);
    int value = dice.between(1, 3);
    scope.allow(name, Type.INT, Access.READ);
    scope.allow(name, Type.CHAR, "(t.coin() ? 'c' : " + name + ")", Access.READ);
    scope.allow(name, Type.BOOLEAN, "(\"k\" + " + name + " == \"k" + value + "\")", Access.READ);
    String label = "(switch (%int & 3) { case " + name + " -> +%int; default -> 0; })";
    scope.allow(name, Type.INT, label, Access.READ);
    return "final " + dice.pick("int ", "var ") + name + " = " + (value - 1) + " + 1";
  }

  private String array(Scope scope) {
    String name = body.reserveName(scope);
    String head = dice.pick("int[] " + name, "int " + name + "[]");
    String text = head + body.fill(" = {%int, %char, %int}", scope);
    scope.allow(name, Type.INTS, body.localAccess());
    return text;
  }

  /** A variable of the type {@code Cargo}, which the {@link Setting} may make a type parameter. */
  private String ofTypeParameter(Scope scope) {
    String name = body.reserveName(scope);
    String text =
        dice.pick("Cargo ", "var ") + name + body.fill(" = t.<Cargo>cargo(%int)", scope.flat());
    scope.allow(name, Type.INT, name + ".intValue()", Access.READ);
    scope.allow(name, Type.INT, "t.choose(" + name + ", \"s\" + %int)", Access.READ);
    return text;
  }

  /** A variable whose type has a class of another package in it. No lambda can capture that. */
  private String outOfReach(Scope scope) {
    String name = body.reserveName(scope);
    String value =
        dice.pick(
            "Vault.seal(%int)",
            "Vault.seals(%int)", "%boolean ? Vault.seals(%int) : Vault.seals(1)");
    String text = "var " + name + " = " + body.fill(value, scope.flat());
    scope.allow(name, Type.INT, "Vault.open(" + name + ", %int)", Access.READ_CHANGING);
    scope.allow(name, Type.STRING, "(\"\" + " + name + ")", Access.READ_CHANGING);
    return text;
  }

  /** A variable whose type cannot be written down. */
  private String intersection(Scope scope) {
    String name = body.reserveName(scope);
    boolean isList = dice.percent(50);
    String template = isList ? "Arrays.asList($int, $String)" : "%boolean ? #Integer : #String";
    String text = "var " + name + " = " + body.fill(template, scope.flat());
    scope.allow(name, Type.OBJECT, "((Object) " + name + (isList ? ".get(1))" : ")"), Access.READ);
    return text;
  }
}
