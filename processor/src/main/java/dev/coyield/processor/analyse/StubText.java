package dev.coyield.processor.analyse;

import static java.util.stream.Collectors.joining;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Outline;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.TypeParameter;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import javax.lang.model.element.Modifier;

/** Prints outlines as source for the scratch compiler, with every class name in full. */
final class StubText {
  private StubText() {}

  /** The declaration up to its opening brace. */
  static String opening(Outline type) {
    StringBuilder text = new StringBuilder(modifiers(type.modifiers()));
    text.append(
        switch (type.kind()) {
          case ENUM -> "enum ";
          case RECORD -> "record ";
          case INTERFACE -> "interface ";
          case ANNOTATION_TYPE -> "@interface ";
          default -> "class ";
        });
    text.append(type.name()).append(typeParameters(type.typeParameters()));
    if (type.recordHeader() != null) {
      text.append(parameters(type.recordHeader()));
    }
    if (type.superclass() != null) {
      text.append(" extends ").append(of(type.superclass()));
    }
    text.append(
        list(
            type.kind().isInterface() ? " extends " : " implements ", type.interfaces(), ", ", ""));
    text.append(list(" permits ", type.permitted(), ", ", "")).append(" {\n");
    return text.toString();
  }

  /** The fields and methods. */
  static String members(Outline type) {
    StringBuilder text = new StringBuilder();
    for (Outline.Field field : type.fields()) {
      text.append(modifiers(field.modifiers()))
          .append(of(field.type()))
          .append(' ')
          .append(field.name());
      text.append(field.value() == null ? "" : " = " + code(field.value())).append(";\n");
    }
    type.methods().forEach(method -> text.append(method(method, type.name())));
    return text.toString();
  }

  static String method(Outline.Signature method, String className) {
    String delegation = method.delegation() == null ? "" : code(method.delegation()) + ";";
    return modifiers(method.modifiers())
        + typeParameters(method.typeParameters())
        + (method.returnType() == null ? className : of(method.returnType()) + " " + method.name())
        + parameters(method)
        + list(" throws ", method.thrown(), ", ", "")
        + (method.modifiers().contains(Modifier.ABSTRACT)
            ? ";\n"
            : " {" + delegation + " throw null; }\n");
  }

  private static String parameters(Outline.Signature method) {
    StringJoiner text = new StringJoiner(", ", "(", ")");
    for (Iterator<Outline.Parameter> all = method.parameters().iterator(); all.hasNext(); ) {
      Outline.Parameter parameter = all.next();
      String type =
          method.varargs() && !all.hasNext() && parameter.type() instanceof Type.Array array
              ? of(array.component()) + "..."
              : of(parameter.type());
      text.add(type + " " + parameter.name());
    }
    return text.toString();
  }

  private static String modifiers(Set<Modifier> modifiers) {
    return modifiers.stream().map(modifier -> modifier + " ").collect(joining());
  }

  private static String typeParameters(List<TypeParameter> parameters) {
    return parameters.isEmpty()
        ? ""
        : parameters.stream()
            .map(each -> each.name() + list(" extends ", each.bounds(), " & ", ""))
            .collect(joining(", ", "<", "> "));
  }

  static String code(Code code) {
    return code.parts().stream()
        .map(part -> part instanceof Part.TypeUse use ? of(use.type()) : ((Part.Text) part).text())
        .collect(joining());
  }

  private static String of(Type type) {
    if (type instanceof Type.Declared declared) {
      String raw =
          declared.outer() == null
              ? declared.name().canonicalName()
              : of(declared.outer()) + "." + declared.name().simpleName();
      return raw + list("<", declared.arguments(), ", ", ">");
    } else if (type instanceof Type.Array array) {
      return of(array.component()) + "[]";
    } else if (type instanceof Type.Wildcard wildcard) {
      return "?"
          + list(wildcard.lower() == null ? " extends " : " super ", wildcard.parts(), "", "");
    }
    return type instanceof Type.Primitive primitive
        ? primitive.keyword()
        : ((Type.Parameter) type).name();
  }

  private static String list(String before, List<Type> types, String between, String after) {
    return types.isEmpty()
        ? ""
        : types.stream().map(StubText::of).collect(joining(between, before, after));
  }
}
