package dev.coyield.processor.standin;

import static java.util.stream.Collectors.joining;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.LegalNames;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/** Spells real classes and members as class files do. */
public final class Descriptors {
  private final Javac javac;

  private final Predicate<TypeElement> stays;

  public Descriptors(Javac javac) {
    this(javac, type -> false);
  }

  /**
   * A local class that {@code stays} has the scratch compiler's name until the linker knows better.
   */
  public Descriptors(Javac javac, Predicate<TypeElement> stays) {
    this.javac = javac;
    this.stays = stays;
  }

  public String name(TypeElement type) {
    return stays.test(type)
        ? javac.elements().getBinaryName(type).toString().replace('.', '/')
        : LegalNames.real(javac.nameOf(type).internalName());
  }

  public String of(Element member) {
    TypeElement outer =
        member.getKind() == ElementKind.CONSTRUCTOR ? Javac.outer(Javac.classOf(member)) : null;
    String descriptor = of(member.asType());
    return outer == null ? descriptor : "(" + of(outer.asType()) + descriptor.substring(1);
  }

  public String of(TypeMirror type) {
    if (type instanceof ExecutableType method) {
      return method.getParameterTypes().stream().map(this::of).collect(joining("", "(", ")"))
          + of(method.getReturnType());
    }
    return switch (type.getKind()) {
      case BOOLEAN -> "Z";
      case LONG -> "J";
      case BYTE, CHAR, SHORT, INT, FLOAT, DOUBLE, VOID -> type.getKind().name().substring(0, 1);
      case ARRAY -> "[" + of(((ArrayType) type).getComponentType());
      default ->
          "L" + name((TypeElement) javac.types().asElement(javac.types().erasure(type))) + ";";
    };
  }
}
