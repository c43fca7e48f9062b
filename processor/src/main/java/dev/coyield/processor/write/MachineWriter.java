package dev.coyield.processor.write;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes one machine: its class, its factory method and its origin. */
final class MachineWriter {
  private final Machine machine;
  private final Method method;
  private final int index;
  private final MachineFile file;
  private final Spelling spelling;

  MachineWriter(Machine machine, int index, MachineFile file, Spelling spelling) {
    this.machine = machine;
    this.method = machine.method();
    this.index = index;
    this.file = file;
    this.spelling = spelling;
  }

  /** The method that the user's method calls once it is linked. */
  MethodSpec factory() {
    Type[] arguments =
        method.typeParameters().stream()
            .map(parameter -> new Type.Parameter(parameter.name()))
            .toArray(Type[]::new);
    CodeBlock create =
        CodeBlock.of(
            "new $L($L)",
            method.machineIsLocal()
                ? method.machine().simpleName()
                : spelling.inCode(Type.of(method.machine(), arguments)),
            machine.arguments().keySet().stream().map(Variable::name).collect(joining(", ")));
    if (method.kind() == CoroutineKind.ITERABLE) {
      create = CodeBlock.of("() -> $L", create);
    } else if (method.kind().streamMethod() != null) {
      create = CodeBlock.of("$L.$L()", create, method.kind().streamMethod());
    }
    return MethodSpec.methodBuilder(method.factoryName())
        .addModifiers(Modifier.STATIC)
        .addTypeVariables(spelling.typeVariables(method.typeParameters()))
        .returns(spelling.typeName(method.returnType()))
        .addParameters(method.parameters().stream().map(this::parameter).toList())
        .addCode(method.machineIsLocal() ? CodeBlock.of("$L", machine()) : CodeBlock.of(""))
        .addCode("return $L;\n", create)
        .build();
  }

  private ParameterSpec parameter(Variable variable) {
    return ParameterSpec.builder(spelling.typeName(variable.type()), variable.name()).build();
  }

  TypeSpec machine() {
    Type element = method.elementType();
    ClassRef base = method.kind().machine();
    TypeSpec.Builder type =
        TypeSpec.classBuilder(method.machine().simpleName())
            .addJavadoc(
                "$LRuns {@link $L#$L}.$L\n",
                LineMarks.machineStart(index),
                file.owner().canonicalName(),
                method.name(),
                LineMarks.userLine(method.line()))
            .addModifiers(Modifier.FINAL)
            .superclass(
                spelling.typeName(
                    element instanceof Type.Primitive ? Type.of(base) : Type.of(base, element)));
    if (!method.machineIsLocal()) {
      type.addModifiers(Modifier.PRIVATE, Modifier.STATIC)
          .addTypeVariables(spelling.typeVariables(method.typeParameters()));
    }
    machine.fields().forEach(field -> type.addField(field(field)));
    if (!machine.arguments().isEmpty()) {
      type.addMethod(constructor());
    }
    type.addMethod(resume());
    machine.helpers().forEach(helper -> type.addMethods(helper(helper)));
    addIsInTry(type);
    addRelease(type);
    return type.addMethod(
            override("origin")
                .returns(spelling.spi("Origin"))
                .addCode("return $T.$L;\n", Spelling.className(file.origins()), originName())
                .build())
        .build();
  }

  private FieldSpec field(Machine.Field field) {
    FieldSpec.Builder spec =
        FieldSpec.builder(spelling.typeName(field.type()), field.name(), Modifier.PRIVATE);
    if (field.literal() != null) {
      spec.addModifiers(Modifier.STATIC, Modifier.FINAL).initializer("$L", field.literal());
    }
    return spec.build();
  }

  private MethodSpec constructor() {
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    machine
        .arguments()
        .forEach(
            (variable, field) ->
                constructor
                    .addParameter(parameter(variable))
                    .addCode("this.$L = $L;\n", field, variable.name()));
    return constructor.build();
  }

  private MethodSpec resume() {
    return override("resume")
        .returns(int.class)
        .addParameter(int.class, machine.at())
        .addException(spelling.typeName(KnownTypes.THROWABLE))
        .addCode(
            new StatementWriter(spelling, method.names(), file.sourceFileName())
                .contents(machine.body()))
        .build();
  }

  private List<MethodSpec> helper(Machine.Helper helper) {
    TypeVariableName value = TypeVariableName.get("V");
    return switch (helper) {
      case KEEP ->
          Stream.of(spelling.typeName(KnownTypes.OBJECT), TypeName.DOUBLE)
              .map(
                  type ->
                      MethodSpec.methodBuilder("keep")
                          .addJavadoc("Lets a condition store a pattern's binding in its field.\n")
                          .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                          .returns(boolean.class)
                          .addParameter(type, "assignment")
                          .addCode("return true;\n")
                          .build())
              .toList();
      case RESTORE ->
          List.of(
              MethodSpec.methodBuilder("restore")
                  .addJavadoc("Gives back a value whose type a field cannot name.\n")
                  .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                  .addTypeVariable(value)
                  .returns(value)
                  .addParameter(spelling.typeName(KnownTypes.OBJECT), "saved")
                  .addCode("return ($T) saved;\n", value)
                  .build());
      case RESULT_OF ->
          Stream.of(
                  ClassName.get("dev.coyield", "Awaitable"),
                  ClassName.get("java.util.concurrent", "CompletionStage"))
              .map(
                  source ->
                      MethodSpec.methodBuilder("resultOf")
                          .addJavadoc("The awaited value, whose type cannot be spelled.\n")
                          .addModifiers(Modifier.PRIVATE)
                          .addTypeVariable(value)
                          .returns(value)
                          .addParameter(ParameterizedTypeName.get(source, value), "source")
                          .addCode("return awaited();\n")
                          .build())
              .toList();
    };
  }

  private void addIsInTry(TypeSpec.Builder type) {
    BitSet inTry = new BitSet();
    for (int point = 1; point <= machine.points().size(); point++) {
      inTry.set(point, machine.points().get(point - 1).inTry());
    }
    List<String> ranges = new ArrayList<>();
    for (int first = inTry.nextSetBit(0); first >= 0; ) {
      int last = inTry.nextClearBit(first) - 1;
      ranges.add(
          first == last
              ? "point == " + first
              : "(point >= " + first + " && point <= " + last + ")");
      first = inTry.nextSetBit(last + 1);
    }
    if (!ranges.isEmpty()) {
      boolean all = inTry.cardinality() == machine.points().size();
      type.addMethod(
          override("isInTry")
              .returns(boolean.class)
              .addParameter(int.class, "point")
              .addCode("return $L;\n", all ? "true" : String.join("\n    || ", ranges))
              .build());
    }
  }

  private void addRelease(TypeSpec.Builder type) {
    CodeBlock.Builder clears = CodeBlock.builder();
    for (Machine.Field field : machine.fields()) {
      if (field.literal() == null && !(field.type() instanceof Type.Primitive)) {
        clears.add("$L = null;\n", field.name());
      }
    }
    if (!clears.isEmpty()) {
      type.addMethod(override("release").addCode(clears.build()).build());
    }
  }

  private MethodSpec.Builder override(String name) {
    Type annotation = Type.of(ClassRef.of("java.lang", "Override"));
    return MethodSpec.methodBuilder(name)
        .addAnnotation((ClassName) spelling.typeName(annotation))
        .addModifiers(Modifier.PROTECTED);
  }

  /** The constant that holds the user's line for each suspension point and each generated line. */
  FieldSpec origin() {
    ClassName origin = spelling.spi("Origin");
    List<String> pointLines = machine.points().stream().map(point -> "" + point.line()).toList();
    return FieldSpec.builder(origin, originName(), Modifier.STATIC, Modifier.FINAL)
        .initializer(
            "new $T(\n$>$>$S, $S, $S,\n$L,\n$L)$<$<",
            origin,
            file.owner().binaryName(),
            method.name(),
            file.sourceFileName(),
            LineMarks.literal(pointLines, ""),
            LineMarks.table(index))
        .build();
  }

  private String originName() {
    return "of" + method.machine().simpleName();
  }
}
