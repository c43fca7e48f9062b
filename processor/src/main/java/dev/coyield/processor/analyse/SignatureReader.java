package dev.coyield.processor.analyse;

import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.TypeParameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Reads the types that declarations spell out. */
public final class SignatureReader {
  /** Stands for a type that the user's compilation lacks, so the scratch compiler must too. */
  private static final Type MISSING = new Type.Parameter("MissingType");

  private final Function<TypeElement, ClassRef> naming;
  private final Map<Element, String> renamed = new HashMap<>();

  private final Function<TypeElement, List<TypeParameterElement>> borrowed;

  public SignatureReader(Function<TypeElement, ClassRef> naming) {
    this(naming, type -> List.of());
  }

  /**
   * {@code borrowed} gives the type parameters that a local class's shadow takes from around it.
   */
  public SignatureReader(
      Function<TypeElement, ClassRef> naming,
      Function<TypeElement, List<TypeParameterElement>> borrowed) {
    this.naming = naming;
    this.borrowed = borrowed;
  }

  /** The type parameters with which a class is declared. */
  public List<TypeParameterElement> typeParametersOf(TypeElement type) {
    List<TypeParameterElement> all = new ArrayList<>(borrowed.apply(type));
    all.addAll(type.getTypeParameters());
    return all;
  }

  /** The same after those of its enclosing instances, the outermost first. */
  public List<TypeParameterElement> typeParametersInScope(TypeElement type) {
    TypeElement outer = Javac.outer(type);
    List<TypeParameterElement> all =
        outer == null ? new ArrayList<>() : typeParametersInScope(outer);
    all.addAll(typeParametersOf(type));
    return all;
  }

  /** Spells a type parameter by another name from now on. */
  public void rename(Element typeParameter, String name) {
    renamed.put(typeParameter, name);
  }

  public String nameOf(Element typeParameter) {
    return renamed.getOrDefault(typeParameter, LegalNames.ofType(typeParameter.getSimpleName()));
  }

  public Type raw(TypeElement type) {
    return Type.of(naming.apply(type));
  }

  public Type read(TypeMirror type) {
    if (type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID) {
      return new Type.Primitive(type.getKind().name().toLowerCase(Locale.ROOT));
    }
    return switch (type.getKind()) {
      case ARRAY -> new Type.Array(read(((ArrayType) type).getComponentType()));
      case TYPEVAR -> new Type.Parameter(nameOf(((TypeVariable) type).asElement()));
      case WILDCARD ->
          new Type.Wildcard(
              optional(((WildcardType) type).getExtendsBound()),
              optional(((WildcardType) type).getSuperBound()));
      case DECLARED -> declared((DeclaredType) type, this::read);
      default -> MISSING;
    };
  }

  public List<Type> readAll(List<? extends TypeMirror> types) {
    return types.stream().map(this::read).toList();
  }

  /** A class type, with its arguments read in the given way. */
  public Type declared(DeclaredType type, Function<TypeMirror, Type> argument) {
    TypeElement element = (TypeElement) type.asElement();
    TypeMirror enclosing = type.getEnclosingType();
    Type outer =
        enclosing.getKind() == TypeKind.DECLARED && Javac.enclosing(element) != null
            ? declared((DeclaredType) enclosing, argument)
            : null;
    List<Type> arguments = new ArrayList<>();
    if (type.getTypeArguments().size() == element.getTypeParameters().size()) {
      borrowed.apply(element).forEach(each -> arguments.add(new Type.Parameter(nameOf(each))));
    }
    type.getTypeArguments().forEach(each -> arguments.add(argument.apply(each)));
    return new Type.Declared(
        naming.apply(element),
        outer == null || outer.parts().isEmpty() ? null : outer,
        List.copyOf(arguments));
  }

  private @Nullable Type optional(@Nullable TypeMirror type) {
    return type == null ? null : read(type);
  }

  public TypeParameter typeParameter(TypeVariable variable) {
    TypeMirror upper = variable.getUpperBound();
    List<Type> bounds =
        readAll(
            upper.getKind() == TypeKind.INTERSECTION
                ? ((IntersectionType) upper).getBounds()
                : List.of(upper));
    return new TypeParameter(
        nameOf(variable.asElement()),
        bounds.equals(List.of(KnownTypes.OBJECT)) ? List.of() : bounds);
  }

  public List<TypeParameter> typeParameters(List<? extends TypeParameterElement> parameters) {
    return parameters.stream().map(each -> typeParameter((TypeVariable) each.asType())).toList();
  }

  /** Renames each type parameter that a later one of the list hides. */
  public void renameHidden(List<? extends TypeParameterElement> parameters, Names names) {
    renameHidden(parameters, Set.of(), names);
  }

  /** The same, and also each that is hidden by one of the inner names. */
  public void renameHidden(
      List<? extends TypeParameterElement> parameters, Set<String> inner, Names names) {
    Set<String> taken = new HashSet<>(inner);
    for (int i = parameters.size() - 1; i >= 0; i--) {
      String name = nameOf(parameters.get(i));
      if (!taken.add(name)) {
        rename(parameters.get(i), names.fresh("Outer" + name));
      }
    }
  }
}
