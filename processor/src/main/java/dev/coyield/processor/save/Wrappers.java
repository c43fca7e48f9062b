package dev.coyield.processor.save;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.bind.Projection;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.SavePlan;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Designs one wrapper class for each functional interface that an owner's saved lambdas have.
 *
 * <pre>{@code
 * Predicate<T>   →  class SavedPredicate<T> extends SavedLambda implements Predicate<T> {
 *                     public boolean test(T t) { return ((Predicate<T>) lambdaIn(this)).test(t); }
 *                   }
 * }</pre>
 */
final class Wrappers {
  private static final Set<String> OF_OBJECT =
      Set.of("equals(java.lang.Object)", "hashCode()", "toString()");

  private final Javac javac;
  private final Types types;
  private final SignatureReader signatures;
  private final Names names;
  private final ClassRef generated;
  private final Map<List<TypeElement>, SavePlan.Wrapper> known = new HashMap<>();

  Wrappers(Javac javac, StandIns standIns, Names names, ClassRef generated) {
    this.javac = javac;
    this.types = javac.types();
    this.signatures = new SignatureReader(standIns::nameOf);
    this.names = names;
    this.generated = generated;
  }

  /**
   * Returns the wrapper for a functional interface and any markers after it, or null if generated
   * code cannot name all that the interface's method does.
   */
  SavePlan.@Nullable Wrapper of(List<TypeElement> interfaces, Projection projection) {
    return known.computeIfAbsent(interfaces, key -> design(key, projection));
  }

  private SavePlan.@Nullable Wrapper design(List<TypeElement> interfaces, Projection projection) {
    TypeElement functional = interfaces.get(0);
    ExecutableElement method = methodOf(functional);
    if (method == null) {
      return null;
    }
    // The erasure overrides a generic method, and spares the wrapper its type parameters.
    boolean isGeneric = !method.getTypeParameters().isEmpty();
    ExecutableType signature = asMember(functional, method);
    if (isGeneric) {
      signature = (ExecutableType) types.erasure(signature);
    }
    List<TypeMirror> named = new ArrayList<>(signature.getParameterTypes());
    named.add(signature.getReturnType());
    functional.getTypeParameters().forEach(parameter -> named.addAll(parameter.getBounds()));
    if (named.stream().anyMatch(type -> projection.exactly(type) == null)) {
      return null;
    }
    List<Type> implemented = new ArrayList<>(List.of(signatures.read(functional.asType())));
    interfaces.stream().skip(1).map(signatures::raw).forEach(implemented::add);
    return new SavePlan.Wrapper(
        generated.nested(names.fresh("Saved" + functional.getSimpleName())),
        signatures.typeParameters(functional.getTypeParameters()),
        implemented,
        isGeneric ? signatures.raw(functional) : implemented.get(0),
        method.getSimpleName().toString(),
        signatures.read(signature.getReturnType()),
        signatures.readAll(signature.getParameterTypes()),
        !signature.getThrownTypes().isEmpty());
  }

  /** The abstract method that implements all the others of an interface, or null if it has none. */
  @Nullable ExecutableElement methodOf(TypeElement type) {
    List<ExecutableElement> all = ElementFilter.methodsIn(javac.elements().getAllMembers(type));
    ExecutableElement best = null;
    for (ExecutableElement method : all) {
      if (method.getModifiers().contains(Modifier.ABSTRACT)
          && !OF_OBJECT.contains(method.toString())
          && all.stream()
              .noneMatch(
                  other -> javac.elements().overrides(other, method, type) && other.isDefault())
          && (best == null || implementsOther(asMember(type, method), asMember(type, best)))) {
        best = method;
      }
    }
    return best;
  }

  private boolean implementsOther(ExecutableType one, ExecutableType other) {
    return types.isSubsignature(one, other)
        && (!types.isSubsignature(other, one)
            || types.isSubtype(one.getReturnType(), other.getReturnType()));
  }

  private ExecutableType asMember(TypeElement type, ExecutableElement method) {
    return (ExecutableType) types.asMemberOf((DeclaredType) type.asType(), method);
  }
}
