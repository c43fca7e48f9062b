package dev.coyield.processor.check;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Spells erased types without a compiler, so that those of two compilers can be compared. */
public final class Erasures {
  private Erasures() {}

  /** The qualified names of a method's erased parameter types. */
  public static List<String> ofParameters(ExecutableElement method) {
    return method.getParameters().stream().map(each -> of(each.asType())).toList();
  }

  private static String of(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> of(((ArrayType) type).getComponentType()) + "[]";
      case TYPEVAR -> of(((TypeVariable) type).getUpperBound());
      case INTERSECTION -> of(((IntersectionType) type).getBounds().get(0));
      case DECLARED ->
          ((TypeElement) ((DeclaredType) type).asElement()).getQualifiedName().toString();
      default -> type.getKind().name();
    };
  }
}
