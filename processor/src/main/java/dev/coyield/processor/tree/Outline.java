package dev.coyield.processor.tree;

import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The declaration of a class without its code: enough for javac to compile against. */
public record Outline(
    ElementKind kind,
    Set<Modifier> modifiers,
    String name,
    List<TypeParameter> typeParameters,
    @Nullable Type superclass,
    List<Type> interfaces,
    List<Type> permitted,
    List<String> enumConstants,
    @Nullable Signature recordHeader,
    List<Field> fields,
    List<Signature> methods) {

  /** A field, with an initialiser if it is final. */
  public record Field(Set<Modifier> modifiers, Type type, String name, @Nullable Code value) {}

  /** A parameter or record component. */
  public record Parameter(Type type, String name) {}

  /**
   * A method, or a constructor if it has no return type.
   *
   * @param delegation the {@code super(...)} or {@code this(...)} that a constructor must start
   *     with
   */
  public record Signature(
      Set<Modifier> modifiers,
      List<TypeParameter> typeParameters,
      @Nullable Type returnType,
      String name,
      List<Parameter> parameters,
      boolean varargs,
      List<Type> thrown,
      @Nullable Code delegation) {}

  public Outline with(Set<Modifier> newModifiers, List<Signature> newMethods) {
    return new Outline(
        kind,
        newModifiers,
        name,
        typeParameters,
        superclass,
        interfaces,
        permitted,
        enumConstants,
        recordHeader,
        fields,
        newMethods);
  }
}
