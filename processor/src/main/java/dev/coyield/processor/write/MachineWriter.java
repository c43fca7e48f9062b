package dev.coyield.processor.write;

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
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.SourceMap;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.List;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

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
    MethodSpec.Builder factory = MethodSpec.methodBuilder(method.factoryName());
    if (!method.kind().waits() && suspendsBeforeCleanUp()) {
      factory.addAnnotation(
          (ClassName) spelling.typeName(Type.of(ClassRef.of("dev.coyield.spi", "YieldsInTry"))));
    }
    return factory
        .addModifiers(Modifier.STATIC)
        .addTypeVariables(spelling.typeVariables(method.typeParameters()))
        .returns(spelling.typeName(method.returnType()))
        .addParameters(method.parameters().stream().map(this::parameter).toList())
        .addCode(method.machineIsLocal() ? CodeBlock.of("$L", machine()) : CodeBlock.of(""))
        .addCode("return $L;\n", statementWriter().code(declared))
        .build();
  }

  /** Whether the user wrote a try with a finally or resources around a suspension. */
  private boolean suspendsBeforeCleanUp() {
    for (Stmt each : Rewriter.find(Stmt.class, method.body())) {
      Stmt region = Stmt.sequence();
      if (each instanceof Stmt.Using using) {
        region = using.body();
      } else if (each instanceof Stmt.Try attempt && attempt.finalizer() != null) {
        region = attempt.with(attempt.body(), attempt.catches(), null);
      }
      if (!Rewriter.find(Stmt.Suspend.class, region).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private ParameterSpec parameter(Variable variable) {
    return ParameterSpec.builder(spelling.typeName(variable.type()), variable.name()).build();
  }

  TypeSpec machine() {
    Type element = method.elementType();
    ClassRef base = method.kind().machine();
    TypeSpec.Builder type =
        TypeSpec.classBuilder(method.machine().simpleName())
            .addJavadoc("$LRuns $L.\n", marks.machineStart(), whatRuns())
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
    PointTests points = new PointTests(machine);
    addPointTest(type, "isInTry", points.inTry());
    addPointTest(type, "isInFinally", points.inFinally());
    addPointTest(type, "opensResource", points.opensResource());
    addOwnIterator(type);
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

  private String whatRuns() {
    return method.kind().returnsPlainly()
        ? "the block on line " + method.line() + " of {@link " + file.owner().canonicalName() + "}"
        : "{@link " + file.owner().canonicalName() + "#" + method.name() + "}";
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

  private void addPointTest(TypeSpec.Builder type, String name, @Nullable String test) {
    if (test != null) {
      type.addMethod(
          override(name)
              .returns(boolean.class)
              .addParameter(int.class, "point")
              .addCode("return $L;\n", test)
              .build());
    }
  }

  /** Lets a for-each tell this machine from an iterator that its source only passes on. */
  private void addOwnIterator(TypeSpec.Builder type) {
    List<Variable> parameters = method.parameters();
    if (!method.name().equals("iterator")
        || method.kind().waits()
        || parameters.size() != 1
        || !SourceMap.THIS.equals(method.names().userName(parameters.get(0).name()))) {
      return;
    }
    ClassRef own = ClassRef.of("dev.coyield.spi", "OwnIterator");
    type.addSuperinterface(spelling.typeName(Type.of(own)))
        .addMethod(
            override("iterates", Modifier.PUBLIC)
                .returns(boolean.class)
                .addParameter(spelling.typeName(KnownTypes.OBJECT), "source")
                .addCode("return this.$L == source;\n", parameters.get(0).name())
                .build());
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
    return override(name, Modifier.PROTECTED);
  }

  private MethodSpec.Builder override(String name, Modifier access) {
    Type annotation = Type.of(ClassRef.of("java.lang", "Override"));
    return MethodSpec.methodBuilder(name)
        .addAnnotation((ClassName) spelling.typeName(annotation))
        .addModifiers(access);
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
