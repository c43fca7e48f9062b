package dev.coyield.processor.analyse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Visits the types that a type is made of. */
public final class TypeWalk {
  private TypeWalk() {}

  public static void forEachClass(@Nullable TypeMirror type, Consumer<TypeElement> action) {
    forEachClass(type, Collections.newSetFromMap(new IdentityHashMap<>()), action);
  }

  /** Skips the types that are in {@code visited}, and adds the others to it. */
  public static void forEachClass(
      @Nullable TypeMirror type, Set<TypeMirror> visited, Consumer<TypeElement> action) {
    forEach(
        type,
        visited,
        each -> {
          if (each.getKind() == TypeKind.DECLARED) {
            action.accept((TypeElement) ((DeclaredType) each).asElement());
          }
        });
  }

  /** Visits the type and its parts, and the bounds of type variables among them. */
  public static void forEach(
      @Nullable TypeMirror type, Set<TypeMirror> visited, Consumer<TypeMirror> action) {
    if (type != null && visited.add(type)) {
      action.accept(type);
      for (TypeMirror part : partsOf(type)) {
        forEach(part, visited, action);
      }
    }
  }

  private static List<@Nullable TypeMirror> partsOf(TypeMirror type) {
    List<@Nullable TypeMirror> parts = new ArrayList<>();
    switch (type.getKind()) {
      case DECLARED -> {
        DeclaredType declared = (DeclaredType) type;
        // javac gives a local class an enclosing type too, which no source spells.
        if (Javac.outer((TypeElement) declared.asElement()) != null) {
          parts.add(declared.getEnclosingType());
        }
        parts.addAll(declared.getTypeArguments());
      }
      case ARRAY -> parts.add(((ArrayType) type).getComponentType());
      case INTERSECTION -> parts.addAll(((IntersectionType) type).getBounds());
      case TYPEVAR -> {
        parts.add(((TypeVariable) type).getUpperBound());
        parts.add(((TypeVariable) type).getLowerBound());
      }
      case WILDCARD -> {
        parts.add(((WildcardType) type).getExtendsBound());
        parts.add(((WildcardType) type).getSuperBound());
      }
      case EXECUTABLE -> {
        ExecutableType method = (ExecutableType) type;
        parts.add(method.getReturnType());
        parts.addAll(method.getParameterTypes());
        parts.addAll(method.getThrownTypes());
        parts.addAll(method.getTypeVariables());
      }
      default -> {}
    }
    return parts;
  }
}
