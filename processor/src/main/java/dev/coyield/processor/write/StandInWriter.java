package dev.coyield.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Outline;
import dev.coyield.processor.tree.Type;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;

/** Writes the declarations through which machines name what only their owner may. */
final class StandInWriter {
  private final MachineFile file;
  private final Spelling spelling;
  private final StatementWriter statements;

  StandInWriter(MachineFile file, Spelling spelling) {
    this.file = file;
    this.spelling = spelling;
    this.statements =
        new StatementWriter(spelling, new LineMarks(), new Names(Set.of()), file.sourceFileName());
  }

  void addTo(TypeSpec.Builder generated) {
    for (Outline.Signature function : file.functions()) {
      generated.addMethod(
          method(function, ElementKind.CLASS)
              .addJavadoc("A stand-in: the linker replaces each call.\n")
              .build());
    }
    if (!file.standIns().isEmpty()) {
      TypeSpec.Builder view =
          TypeSpec.classBuilder(file.view().simpleName())
              .addJavadoc(
                  "Stand-ins for what only the owner may name. The linker swaps in the real ones.\n")
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
      generated.addType(addNested(view, file.view()).build());
    }
  }

  private TypeSpec.Builder addNested(TypeSpec.Builder type, ClassRef name) {
    file.standIns()
        .forEach(
            (nested, outline) -> {
              if (nested.enclosing().equals(name)) {
                type.addType(addNested(type(outline, nested.simpleName()), nested).build());
              }
            });
    return type;
  }

  private TypeSpec.Builder type(Outline outline, String name) {
    TypeSpec.Builder type =
        switch (outline.kind()) {
          case ENUM -> TypeSpec.enumBuilder(name);
          case RECORD -> TypeSpec.recordBuilder(name);
          case CLASS -> TypeSpec.classBuilder(name);
          default -> TypeSpec.interfaceBuilder(name);
        };
    type.addModifiers(outline.modifiers().toArray(Modifier[]::new));
    type.addTypeVariables(spelling.typeVariables(outline.typeParameters()));
    if (outline.superclass() != null) {
      type.superclass(spelling.typeName(outline.superclass()));
    }
    outline.interfaces().forEach(each -> type.addSuperinterface(spelling.typeName(each)));
    outline.permitted().forEach(each -> type.addPermittedSubclass(spelling.typeName(each)));
    outline.enumConstants().forEach(type::addEnumConstant);
    if (outline.recordHeader() != null) {
      type.recordConstructor(
          withParameters(MethodSpec.constructorBuilder(), outline.recordHeader()).build());
    }
    for (Outline.Field field : outline.fields()) {
      FieldSpec.Builder spec =
          FieldSpec.builder(
              spelling.typeName(field.type()),
              field.name(),
              field.modifiers().toArray(Modifier[]::new));
      if (field.value() != null) {
        spec.initializer(statements.code(field.value()));
      }
      type.addField(spec.build());
    }
    if (!outline.kind().isInterface()
        && outline.fields().stream().anyMatch(each -> each.modifiers().contains(Modifier.STATIC))) {
      type.addStaticBlock(CodeBlock.of("$T.unlinked();\n", spelling.typeName(KnownTypes.STEPS)));
    }
    outline.methods().forEach(each -> type.addMethod(method(each, outline.kind()).build()));
    return type;
  }

  private MethodSpec.Builder method(Outline.Signature signature, ElementKind container) {
    Type returnType = signature.returnType();
    MethodSpec.Builder method =
        returnType == null
            ? MethodSpec.constructorBuilder()
            : MethodSpec.methodBuilder(signature.name()).returns(spelling.typeName(returnType));
    withParameters(method, signature)
        .addModifiers(signature.modifiers())
        .addTypeVariables(spelling.typeVariables(signature.typeParameters()))
        .addExceptions(signature.thrown().stream().map(spelling::typeName).toList());
    if (signature.delegation() != null) {
      method.addCode("$L;\n", statements.code(signature.delegation()));
    }
    if (signature.modifiers().contains(Modifier.ABSTRACT)) {
      return method;
    }
    // Nothing can call an instance method before some other stand-in has run and thrown.
    boolean staysShort =
        returnType != null
            && !signature.modifiers().contains(Modifier.STATIC)
            && (container == ElementKind.CLASS || container == ElementKind.ENUM);
    return staysShort
        ? method.addModifiers(Modifier.NATIVE)
        : method.addCode("throw $T.unlinked();\n", spelling.typeName(KnownTypes.STEPS));
  }

  private MethodSpec.Builder withParameters(
      MethodSpec.Builder method, Outline.Signature signature) {
    signature
        .parameters()
        .forEach(each -> method.addParameter(spelling.typeName(each.type()), each.name()));
    return method.varargs(signature.varargs());
  }
}
