package dev.coyield.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.SavePlan;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Adds to a saveable coroutine's machine its table, its lambdas, and the code to save and load. */
final class SaveWriter {
  /** In characters, each of which can take three of a class file's 65,535 bytes. */
  private static final int LONGEST_CONSTANT = 20_000;

  private final Method method;
  private final SavePlan plan;
  private final MachineFile file;
  private final Spelling spelling;
  private final StatementWriter statements;
  private final TypeName object;

  SaveWriter(Machine machine, MachineFile file, Spelling spelling, LineMarks marks) {
    this.method = machine.method();
    this.plan = requireNonNull(machine.savePlan());
    this.file = file;
    this.spelling = spelling;
    this.statements = new StatementWriter(spelling, marks, method.names(), file.sourceFileName());
    this.object = spelling.typeName(KnownTypes.OBJECT);
  }

  void addTo(TypeSpec.Builder machine) {
    machine
        .addSuperinterface(spelling.spi("SaveableMachine"))
        .addField(spelling.spi("SavePoints"), plan.tableName(), Modifier.PRIVATE, Modifier.STATIC)
        .addMethod(table());
    for (int i = 0; i < plan.lambdas().size(); i++) {
      machine.addMethod(factory(i));
    }
    machine
        .addMethod(
            override("savePoints", spelling.spi("SavePoints"))
                .addCode("return $L();\n", plan.tableName())
                .build())
        .addMethod(
            override("blank", spelling.spi("SaveableMachine"))
                .addCode("return $L;\n", blankMachine())
                .build());
    if (!plan.fields().isEmpty()) {
      machine.addMethod(saveField()).addMethod(loadField());
    }
    if (!plan.lambdas().isEmpty()) {
      machine.addMethod(blankLambda()).addMethod(loadLambda());
    }
    machine.addMethod(constant());
  }

  private MethodSpec table() {
    ClassName table = spelling.spi("SavePoints");
    String name = plan.tableName();
    int version = plan.rows().hashCode();
    return MethodSpec.methodBuilder(name)
        .addJavadoc("How a saved game knows each place, and which variables it needs there.\n")
        .addJavadoc("A hot swap changes the version, so that the table is built again.\n")
        .addModifiers(Modifier.STATIC)
        .returns(table)
        .addCode("$T known = $L;\n", table, name)
        .addCode("if (known != null && known.version() == $L) {\n$>return known;\n$<}\n", version)
        .addCode(
            "return $L = new $T(\n$>$>$L, $T.class, $L, $L,\n$L);$<$<\n",
            name,
            table,
            version,
            Spelling.className(file.name()),
            blankMachine(),
            literal(file.sourceFileName()),
            rows())
        .build();
  }

  /** A line for each row. The compiler joins those of one argument into a constant. */
  private CodeBlock rows() {
    String text = String.join("\n", plan.rows()) + "\n";
    List<CodeBlock> arguments = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int limit = Math.min(text.length(), start + LONGEST_CONSTANT);
      int end = text.lastIndexOf('\n', limit - 1) + 1;
      String piece = text.substring(start, end > start ? end : limit);
      List<CodeBlock> lines = Stream.of(piece.split("(?<=\n)")).map(SaveWriter::literal).toList();
      arguments.add(CodeBlock.join(lines, "\n    + "));
      start += piece.length();
    }
    return CodeBlock.join(arguments, ",\n");
  }

  static CodeBlock literal(String text) {
    return CodeBlock.of("$L", Spelling.protect(CodeBlock.of("$S", text).toString()));
  }

  private CodeBlock blankMachine() {
    List<CodeBlock> arguments =
        method.parameters().stream()
            .map(each -> blankValue(each.type()))
            .map(statements::code)
            .toList();
    return CodeBlock.of(
        "new $T($L)", Spelling.className(method.machine()), CodeBlock.join(arguments, ", "));
  }

  private static Code blankValue(Type type) {
    if (type.equals(KnownTypes.INT)) {
      return Code.of(0);
    }
    return type instanceof Type.Primitive ? type.defaultValue() : Code.of("null");
  }

  private MethodSpec saveField() {
    return override("saveField", object)
        .addParameter(int.class, "field")
        .addCode(
            "return $L;\n",
            cases("field", plan.fields().size(), i -> CodeBlock.of("this.$L", nameOf(i))))
        .build();
  }

  private MethodSpec loadField() {
    return override("loadField", TypeName.VOID)
        .addParameter(int.class, "field")
        .addParameter(object, "value")
        .addCode("$L\n", cases("field", plan.fields().size(), this::assignment))
        .build();
  }

  private CodeBlock assignment(int field) {
    ClassRef elements = plan.elementClasses().get(nameOf(field));
    CodeBlock value =
        elements == null
            ? CodeBlock.of("value")
            : statements.code(
                Code.of(KnownTypes.COPIES, ".holding(", Type.of(elements), ".class, value)"));
    return CodeBlock.of(
        "this.$L = $L", nameOf(field), cast(plan.fields().get(field).type(), value));
  }

  private String nameOf(int field) {
    return plan.fields().get(field).name();
  }

  /** It is there even without a constant, as a hot swap cannot add a method. */
  private MethodSpec constant() {
    SavePlan.Constants constants = plan.constants();
    List<SavePlan.Constant> all = constants.all();
    return override("constant", object)
        .addParameter(int.class, constants.number())
        .addParameter(object, constants.like())
        .addCode(
            "return $L;\n",
            all.isEmpty() ? "null" : cases(constants.number(), all.size(), i -> read(all.get(i))))
        .build();
  }

  private CodeBlock read(SavePlan.Constant constant) {
    String like = plan.constants().like();
    Type type = constant.type();
    return statements.code(
        type == null
            ? constant.read()
            : Code.of(
                like,
                " == null || ",
                like,
                " instanceof ",
                type,
                " ? ",
                constant.read(),
                " : null"));
  }

  private MethodSpec blankLambda() {
    return override("blankLambda", spelling.spi("SavedLambda"))
        .addParameter(int.class, "lambda")
        .addCode("return $L;\n", cases("lambda", plan.lambdas().size(), this::newWrapper))
        .build();
  }

  private CodeBlock newWrapper(int lambda) {
    return CodeBlock.of(
        "new $T()", Spelling.className(plan.lambdas().get(lambda).wrapper().name()));
  }

  private MethodSpec loadLambda() {
    return override("loadLambda", object)
        .addParameter(int.class, "lambda")
        .addParameter(ArrayTypeName.of(object), "captured")
        .addCode("return $L;\n", cases("lambda", plan.lambdas().size(), this::callOfFactory))
        .build();
  }

  private CodeBlock callOfFactory(int number) {
    SavePlan.Lambda lambda = plan.lambdas().get(number);
    List<CodeBlock> arguments =
        IntStream.range(0, lambda.captured().size())
            .mapToObj(i -> cast(lambda.captured().get(i).type(), CodeBlock.of("captured[$L]", i)))
            .toList();
    return CodeBlock.of(
        "$L($L)",
        statements.code(
            SavePlan.callee(lambda.factory(), method.machine(), method.typeParameters())),
        CodeBlock.join(arguments, ", "));
  }

  private MethodSpec factory(int number) {
    SavePlan.Lambda lambda = plan.lambdas().get(number);
    MethodSpec.Builder factory =
        MethodSpec.methodBuilder(lambda.factory())
            .addModifiers(Modifier.STATIC)
            .addTypeVariables(spelling.typeVariables(method.typeParameters()))
            .returns(spelling.typeName(lambda.type()));
    for (Variable variable : lambda.captured()) {
      factory.addParameter(spelling.typeName(variable.type()), variable.name());
    }
    for (Variable constant : lambda.constants()) {
      Code declaration =
          Code.of(
              "final ", constant.type(), " ", constant, " = ", requireNonNull(constant.constant()));
      factory.addCode("$L;\n", statements.code(declaration));
    }
    Code declaration =
        Code.of(lambda.type(), " ", lambda.local(), " = ", lambda.code(), ";")
            .from(lambda.code().firstLine());
    return factory
        .addCode("$L\n", statements.code(declaration))
        .addCode(
            "return $L.wrap($L, $L(), $L, new $T[] {$L});\n",
            newWrapper(number),
            lambda.local(),
            plan.tableName(),
            number,
            object,
            statements.code(Code.join(", ", lambda.captured())))
        .build();
  }

  private CodeBlock cast(Type type, CodeBlock value) {
    return type.equals(KnownTypes.OBJECT)
        ? value
        : CodeBlock.of("($L) $L", spelling.inCode(type), value);
  }

  /** A switch over the numbers below the count. Only the table supplies them. */
  private static CodeBlock cases(String selector, int count, IntFunction<CodeBlock> arm) {
    CodeBlock.Builder code = CodeBlock.builder().add("switch ($L) {\n$>", selector);
    for (int i = 0; i < count; i++) {
      code.add("$L -> $L;\n", i == count - 1 ? "default" : "case " + i, arm.apply(i));
    }
    return code.add("$<}").build();
  }

  private MethodSpec.Builder override(String name, TypeName returnType) {
    return CatalogueWriter.override(name, Modifier.PUBLIC, spelling).returns(returnType);
  }
}
