package dev.coyield.processor.bind;

import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Writes a lambda for a method reference that would mean something else in the machine. */
final class Lambdas {
  private Lambdas() {}

  /** The lambda whose body is made from the names of its parameters. */
  static Code forReference(TreePath reference, Body body, Function<List<String>, Code> call) {
    List<? extends TypeMirror> types = parameterTypes(reference, body.javac());
    List<String> names = new ArrayList<>();
    List<Code> typed = new ArrayList<>();
    for (TypeMirror type : types) {
      String name = body.names().fresh("arg");
      names.add(name);
      Type spelled = body.projection().exactly(type);
      if (spelled != null) {
        typed.add(Code.of(spelled, " ", name));
      }
    }
    // With explicit types it takes part in inference, as an exact method reference does.
    Code parameters = Code.join(", ", typed.size() == names.size() ? typed : names);
    return Code.of("(", parameters, ") -> ", call.apply(names));
  }

  private static List<? extends TypeMirror> parameterTypes(TreePath reference, Javac javac) {
    TypeMirror target = javac.type(reference);
    List<? extends TypeMirror> candidates =
        target.getKind() == TypeKind.INTERSECTION
            ? ((IntersectionType) target).getBounds()
            : List.of(target);
    Set<String> ofObject = Set.of("equals(java.lang.Object)", "hashCode()", "toString()");
    for (TypeMirror candidate : candidates) {
      TypeElement type = (TypeElement) javac.types().asElement(candidate);
      List<ExecutableElement> all = ElementFilter.methodsIn(javac.elements().getAllMembers(type));
      for (ExecutableElement method : all) {
        if (method.getModifiers().contains(Modifier.ABSTRACT)
            && !ofObject.contains(method.toString())
            && all.stream()
                .noneMatch(
                    other ->
                        other.isDefault() && javac.elements().overrides(other, method, type))) {
          return ((ExecutableType) javac.types().asMemberOf((DeclaredType) candidate, method))
              .getParameterTypes();
        }
      }
    }
    throw new Unsupported(reference.getLeaf(), "Write this method reference as a lambda.");
  }
}
