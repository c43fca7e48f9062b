package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Access;

/** Makes lambdas and local and anonymous classes, which capture locals and never suspend. */
final class Closures {
  private final BodyGenerator body;
  private final Dice dice;

  Closures(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  String supplier(Scope scope) {
    body.countStatement();
    return dice.<String>choice()
        .or(3, () -> "t.supplier(" + lambda(scope) + ")")
        .or(1, () -> "(IntSupplier) " + lambda(scope))
        .or(2, () -> "t.supplier(new IntSupplier() " + supplierClass(scope) + ")")
        .or(2, () -> body.fill("t.supplier(new Counter(%int) ", scope) + supplierClass(scope) + ")")
        .take();
  }

  Code declaration(Scope scope) {
    return dice.<Code>choice()
        .or(3, () -> lambdaVariable(scope))
        .or(2, () -> anonymousVariable(scope))
        .or(3, () -> localClass(scope))
        .or(1, () -> localRecord(scope))
        .or(2, () -> memberOfGenericClass(scope))
        .take();
  }

  private String lambda(Scope outer) {
    Scope scope = outer.lambda();
    return "() -> " + (dice.percent(60) ? body.fill("%int", scope) : functionBody(scope));
  }

  private String functionBody(Scope scope) {
    Code code = body.statements.statements(scope);
    return (code.completes() ? code.then(body.jumps.returnStatement(scope)) : code).braced();
  }

  private String supplierClass(Scope outer) {
    return "{\n@Override public int getAsInt() " + functionBody(outer.classBody()) + "\n}";
  }

  private Code lambdaVariable(Scope scope) {
    String name = body.reserveName(scope);
    String value =
        dice.percent(75)
            ? lambda(scope)
            : body.fill("%boolean ? ", scope) + lambda(scope) + " : " + lambda(scope);
    scope.allow(name, Type.SUPPLIER, body.localAccess());
    return Code.of("IntSupplier " + name + " = " + value + ";");
  }

  private Code anonymousVariable(Scope scope) {
    String name = body.reserveName(scope);
    String field = body.freeName(scope.classBody());
    String members = members(field, scope);
    allowInstance(name, field, scope);
    return Code.of("var " + name + " = new Object() {\n" + members + "};");
  }

  private Code localClass(Scope scope) {
    String type = "Local" + body.nextId();
    String field = body.freeName(scope.classBody());
    String constructor = type + "(int start) { " + field + " += start; }\n";
    Code code = Code.of("class " + type + " {\n" + members(field, scope) + constructor + "}");
    scope.allow(type, Type.INT, "new " + type + "(%int).next(%int)", Access.READ);
    if (dice.percent(50)) {
      code = code.then(body.statements.simple(scope));
    }
    String name = body.reserveName(scope);
    code = code.then(Code.of(body.fill(type + " " + name + " = new " + type + "(%int);", scope)));
    allowInstance(name, field, scope);
    return code;
  }

  /** A variable whose type has arguments only in its enclosing class. They choose an overload. */
  private Code memberOfGenericClass(Scope scope) {
    String type = "Local" + body.nextId();
    String name = body.reserveName(scope);
    String value = body.fill("new " + type + "<Integer>(%int).new Part();", scope.flat());
    scope.allow(name, Type.INT, "t.choose(" + name + ".get(), \"s\" + %int)", Access.READ);
    return Code.of(
        """
        class %1$s<E> {
        E item;
        %1$s(E item) { this.item = item; }
        class Part { E get() { return item; } }
        }
        %2$s %3$s = %4$s"""
            .formatted(type, dice.pick("var", type + "<Integer>.Part"), name, value));
  }

  private Code localRecord(Scope scope) {
    String type = "Local" + body.nextId();
    String name = body.reserveName(scope);
    String variable = body.fill(type + " " + name + " = new " + type + "(%int, $String);", scope);
    scope.allow(name, Type.INT, name + ".first()", Access.READ);
    scope.allow(name, Type.STRING, name + ".second", Access.READ);
    return Code.of("record " + type + "(int first, String second) {}\n" + variable);
  }

  /** A field, which may hide one of the method's locals, and the method {@code next}. */
  private String members(String field, Scope outer) {
    Scope scope = outer.classBody();
    scope.hide(field);
    String declaration = "int " + field + " = " + body.expressions.fill("%int", scope, 0) + ";\n";
    scope.allow(field, Type.INT, Access.WRITE_FIELD);
    String parameter = body.reserveName(scope);
    scope.allow(parameter, Type.INT, body.localAccess());
    return declaration + "int next(int " + parameter + ") " + functionBody(scope) + "\n";
  }

  private static void allowInstance(String name, String field, Scope scope) {
    scope.allow(name, Type.INT, name + "." + field, Access.WRITE_FIELD);
    scope.allow(name, Type.INT, name + ".next(%int)", Access.READ);
  }
}
