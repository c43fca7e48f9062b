package dev.coyield.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.SavePlan;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Adds what the saveable machines of one file share: the catalogue through which a saved game finds
 * them, and the wrappers of their lambdas.
 */
final class CatalogueWriter {
  private final MachineFile file;
  private final List<Machine> machines;
  private final Spelling spelling;

  CatalogueWriter(MachineFile file, List<Machine> all, Spelling spelling) {
    this.file = file;
    this.machines = all.stream().filter(machine -> machine.savePlan() != null).toList();
    this.spelling = spelling;
  }

  /** Adds nothing if no machine is saveable. */
  void addTo(TypeSpec.Builder type) {
    if (machines.isEmpty()) {
      return;
    }
    ClassName catalogue = spelling.spi("Catalogue");
    type.superclass(catalogue)
        .addField(
            FieldSpec.builder(
                    catalogue,
                    planOf(machines.get(0)).catalogueName(),
                    Modifier.STATIC,
                    Modifier.FINAL)
                .addJavadoc("A saved game finds the machines through this instance.\n")
                .initializer("new $T()", Spelling.className(file.name()))
                .build())
        .addMethod(tables());
    machines.stream()
        .flatMap(machine -> planOf(machine).lambdas().stream())
        .map(SavePlan.Lambda::wrapper)
        .distinct()
        .forEach(wrapper -> type.addType(wrapper(wrapper)));
  }

  private static SavePlan planOf(Machine machine) {
    return requireNonNull(machine.savePlan());
  }

  private MethodSpec tables() {
    ClassName table = spelling.spi("SavePoints");
    List<CodeBlock> calls = new ArrayList<>();
    for (Machine machine : machines) {
      ClassName name = Spelling.className(machine.method().machine());
      calls.add(CodeBlock.of("$T.$L()", name, planOf(machine).tableName()));
    }
    return override("tables", Modifier.PROTECTED, spelling)
        .returns(ArrayTypeName.of(table))
        .addCode("return new $T[] {\n$>$L\n$<};\n", table, CodeBlock.join(calls, ",\n"))
        .build();
  }

  private TypeSpec wrapper(SavePlan.Wrapper wrapper) {
    return TypeSpec.classBuilder(wrapper.name().simpleName())
        .addJavadoc("Holds a lambda together with what a snapshot has to know of it.\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .addTypeVariables(spelling.typeVariables(wrapper.typeParameters()))
        .superclass(spelling.spi("SavedLambda"))
        .addSuperinterfaces(wrapper.interfaces().stream().map(spelling::typeName).toList())
        .addMethod(forwarder(wrapper))
        .build();
  }

  private MethodSpec forwarder(SavePlan.Wrapper wrapper) {
    TypeName returnType = spelling.typeName(wrapper.returnType());
    MethodSpec.Builder method =
        override(wrapper.method(), Modifier.PUBLIC, spelling).returns(returnType);
    List<String> arguments = new ArrayList<>();
    for (Type parameter : wrapper.parameters()) {
      arguments.add("argument" + arguments.size());
      method.addParameter(spelling.typeName(parameter), arguments.get(arguments.size() - 1));
    }
    CodeBlock call =
        CodeBlock.of(
            "$L(($L) lambdaIn(this)).$L($L);\n",
            returnType.equals(TypeName.VOID) ? "" : "return ",
            spelling.inCode(wrapper.callee()),
            wrapper.method(),
            String.join(", ", arguments));
    if (!wrapper.declaresExceptions()) {
      return method.addCode(call).build();
    }
    return method
        .addCode(
            "try {\n$>$L$<} catch ($L thrown) {\n$>throw $T.rethrow(thrown);\n$<}\n",
            call,
            spelling.inCode(KnownTypes.THROWABLE),
            spelling.spi("Machines"))
        .build();
  }

  static MethodSpec.Builder override(String name, Modifier access, Spelling spelling) {
    Type annotation = Type.of(ClassRef.of("java.lang", "Override"));
    return MethodSpec.methodBuilder(name)
        .addAnnotation((ClassName) spelling.typeName(annotation))
        .addModifiers(access);
  }
}
