package dev.coyield.processor.write;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes one machine: its class, its factory method and its origin. */
final class MachineWriter {
  private static final int POINTS_PER_LINE = 16;

  private final Machine machine;
  private final Method method;
  private final LineMarks marks;
  private final MachineFile file;
  private final Spelling spelling;

  MachineWriter(Machine machine, MachineFile file, Spelling spelling, LineMarks marks) {
    this.machine = machine;
    this.method = machine.method();
    this.marks = marks;
    this.file = file;
    this.spelling = spelling;
  }

  /** The method that the user's method calls once it is linked. */
  MethodSpec factory() {
    Type[] arguments =
        method.typeParameters().stream()
            .map(parameter -> new Type.Parameter(parameter.name()))
            .toArray(Type[]::new);
    Code create =
        Code.of(
            "new ",
            method.machineIsLocal()
                ? method.machine().simpleName()
                : Type.of(method.machine(), arguments),
            "(",
            Code.join(", ", method.parameters()),
            ")");
    Code declared = method.kind().asDeclared(create, machine.savePlan() != null);
    return MethodSpec.methodBuilder(method.factoryName())
        .addModifiers(Modifier.STATIC)
        .addTypeVariables(spelling.typeVariables(method.typeParameters()))
        .returns(spelling.typeName(method.returnType()))
        .addParameters(method.parameters().stream().map(this::parameter).toList())
        .addCode(method.machineIsLocal() ? CodeBlock.of("$L", machine()) : CodeBlock.of(""))
        .addCode("return $L;\n", statementWriter().code(declared))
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
                "$LRuns {@link $L#$L}.\n",
                marks.machineStart(),
                file.owner().canonicalName(),
                method.name())
            .addModifiers(Modifier.FINAL)
            .superclass(
                spelling.typeName(
                    element instanceof Type.Primitive ? Type.of(base) : Type.of(base, element)));
    if (!method.machineIsLocal()) {
      type.addModifiers(Modifier.PRIVATE, Modifier.STATIC)
          .addTypeVariables(spelling.typeVariables(method.typeParameters()));
    }
    machine.fields().forEach(field -> type.addField(field(field)));
    if (!method.parameters().isEmpty()) {
      type.addMethod(constructor());
    }
    type.addMethod(resume());
    addIsInTry(type);
    addRelease(type);
    if (machine.savePlan() != null) {
      new SaveWriter(machine, file, spelling, marks).addTo(type);
    }
    return type.addMethod(
            override("origin")
                .returns(spelling.spi("Origin"))
                .addCode("return $T.$L;\n", Spelling.className(file.origins()), originName())
                .build())
        .build();
  }

  private FieldSpec field(Machine.Field field) {
    return FieldSpec.builder(spelling.typeName(field.type()), field.name(), Modifier.PRIVATE)
        .build();
  }

  private MethodSpec constructor() {
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    for (Variable variable : method.parameters()) {
      constructor
          .addParameter(parameter(variable))
          .addCode("this.$L = $L;\n", variable.name(), variable.name());
    }
    return constructor.build();
  }

  private MethodSpec resume() {
    MethodSpec.Builder resume =
        override("resume")
            .returns(int.class)
            .addParameter(int.class, machine.at())
            .addException(spelling.typeName(KnownTypes.THROWABLE));
    if (!machine.captured().isEmpty()) {
      resume.addCode(
          "// Closures capture these locals, as they may outlive the machine's fields.\n");
    }
    for (Variable variable : machine.captured()) {
      String name = variable.name();
      resume.addCode("$L $L = this.$L;\n", spelling.inCode(variable.type()), name, name);
    }
    return resume.addCode(statementWriter().contents(machine.body())).build();
  }

  private StatementWriter statementWriter() {
    return new StatementWriter(spelling, marks, method.names(), file.sourceFileName());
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
          first == last ? "point == " + first : "point >= " + first + " && point <= " + last);
      first = inTry.nextSetBit(last + 1);
    }
    if (!ranges.isEmpty()) {
      boolean all = inTry.cardinality() == machine.points().size();
      type.addMethod(
          override("isInTry")
              .returns(boolean.class)
              .addParameter(int.class, "point")
              .addCode("return $L;\n", all ? "true" : anyOf(ranges))
              .build());
    }
  }

  private static String anyOf(List<String> tests) {
    return tests.stream()
        .map(test -> tests.size() > 1 && test.contains("&&") ? "(" + test + ")" : test)
        .collect(joining("\n    || "));
  }

  private void addRelease(TypeSpec.Builder type) {
    CodeBlock.Builder clears = CodeBlock.builder();
    for (Machine.Field field : machine.fields()) {
      if (!(field.type() instanceof Type.Primitive)) {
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

  /** The constant that holds the user's line for each suspension point. */
  FieldSpec origin() {
    ClassName origin = spelling.spi("Origin");
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < machine.points().size(); i++) {
      lines.append(i == 0 ? "" : i % POINTS_PER_LINE == 0 ? " \"\n    + \"" : " ");
      lines.append(machine.points().get(i).line());
    }
    return FieldSpec.builder(origin, originName(), Modifier.STATIC, Modifier.FINAL)
        .initializer(
            "new $T(\n$>$>$S, $S, $S, \"$L\")$<$<",
            origin,
            file.owner().binaryName(),
            method.name(),
            file.sourceFileName(),
            lines)
        .build();
  }

  private String originName() {
    return "of" + method.machine().simpleName();
  }
}
