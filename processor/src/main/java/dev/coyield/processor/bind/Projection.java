package dev.coyield.processor.bind;

import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.standin.ShadowClasses;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.LocalClass;
import dev.coyield.processor.tree.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * Finds what generated source can write for the type of a variable or an expression. Like {@code
 * var}, it widens captured types. Where it has to widen past an intersection or a class that the
 * source cannot name, it says that only {@code var} gives the exact type.
 */
public final class Projection {
  private final Javac javac;
  private final ShadowClasses shadows;
  private final SignatureReader signatures;

  /** The classes declared in the blocks around the statement that is being read. */
  private final Map<Element, LocalClass> localClasses = new HashMap<>();

  private final Set<TypeMirror> entered = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean onlyVarCanTell;
  private boolean hasWidened;

  /** A class to widen past although it has a shadow. */
  private @Nullable TypeElement avoided;

  private boolean pinsCaptures;

  public Projection(Javac javac, ShadowClasses shadows, SignatureReader signatures) {
    this.javac = javac;
    this.shadows = shadows;
    this.signatures = signatures;
  }

  SignatureReader signatures() {
    return signatures;
  }

  public Map<Element, LocalClass> localClasses() {
    return localClasses;
  }

  /** Whether some type may have lost what its uses depend on. */
  public boolean hasWidened() {
    return hasWidened;
  }

  /** The type in which to keep the value of an expression. */
  public Type of(TreePath expression) {
    TypeMirror type = javac.type(expression);
    return project(type, shadows.isBarred(javac.erasedClass(type)) && javac.needsCast(expression));
  }

  public Type of(TypeMirror type) {
    return project(type, false);
  }

  private Type project(TypeMirror type, boolean avoidsCast) {
    hasWidened |= !isSpelled(type) && !isCapturedAgain(type);
    TypeElement erased = javac.erasedClass(type);
    onlyVarCanTell = false;
    avoided = avoidsCast ? erased : null;
    List<Type> bounds = bounds(type);
    avoided = null;
    Type widened = bounds.size() == 1 ? bounds.get(0) : new Type.Intersection(bounds);
    if (erased == null || !shadows.isBarred(erased)) {
      return onlyVarCanTell ? new Type.Inferred(widened) : widened;
    }
    // A `var`, an intersection and a type with a local class would all come back by a cast.
    hasWidened = true;
    if (avoidsCast || !shadows.has(erased)) {
      return widened;
    }
    return bounds.get(0).flatten().anyMatch(Type.Local.class::isInstance)
        ? project(type, true)
        : bounds.get(0);
  }

  /**
   * Whether each use of the widened type captures it to the same effect, as for {@code List<?>}.
   */
  private boolean isCapturedAgain(TypeMirror type) {
    if (type.getKind() != TypeKind.DECLARED) {
      return isPlainCapture(type);
    }
    DeclaredType declared = (DeclaredType) type;
    return isSpelled(javac.types().erasure(type))
        && isSpelled(declared.getEnclosingType())
        && declared.getTypeArguments().stream()
            .allMatch(each -> isSpelled(each) || isPlainCapture(each))
        && !repeatsACapture(type, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private boolean isPlainCapture(TypeMirror type) {
    return Javac.isCapture(type)
        && ((TypeVariable) type).getLowerBound().getKind() == TypeKind.NULL
        && isSpelled(((TypeVariable) type).getUpperBound());
  }

  /**
   * Where one captured type occurs twice, as in {@code Pair<X, X>}, wildcards would forget that the
   * two are the same. This gives the type with their bound in their place, or else null.
   */
  public @Nullable Type withCapturesPinned(TypeMirror type) {
    Set<TypeMirror> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    if (type.getKind() != TypeKind.DECLARED || !repeatsACapture(type, seen)) {
      return null;
    }
    pinsCaptures = true;
    Type pinned = of(type).approximated();
    pinsCaptures = false;
    return pinned;
  }

  private static boolean repeatsACapture(TypeMirror type, Set<TypeMirror> seen) {
    return type.getKind() == TypeKind.DECLARED
        ? ((DeclaredType) type)
            .getTypeArguments().stream().anyMatch(each -> repeatsACapture(each, seen))
        : Javac.isCapture(type) && !seen.add(type);
  }

  /** A block's capture. Its captured types may be those of another, which widening forgets. */
  Type ofCaptured(TypeMirror type, Function<List<Type>, Type> parameterWithBounds) {
    hasWidened |= !isSpelled(type);
    if (hasIntersectionArgument(type)) {
      return signatures.declared(
          (DeclaredType) type,
          each ->
              each.getKind() == TypeKind.INTERSECTION
                  ? parameterWithBounds.apply(bounds(each))
                  : argument(each));
    }
    Type widened = of(type).approximated();
    return widened instanceof Type.Intersection both
        ? parameterWithBounds.apply(both.parts())
        : widened;
  }

  boolean hasIntersectionArgument(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && isSpelled(javac.types().erasure(type))
        && ((DeclaredType) type)
            .getTypeArguments().stream().anyMatch(each -> each.getKind() == TypeKind.INTERSECTION);
  }

  /** The type itself, or null if source cannot spell it. */
  public @Nullable Type exactly(TypeMirror type) {
    return isSpelled(type) ? single(type) : null;
  }

  /** The nameable types that together are the nearest above this one, a class first. */
  private List<Type> bounds(TypeMirror type) {
    return switch (type.getKind()) {
      case NULL -> List.of(KnownTypes.OBJECT);
      case ARRAY -> List.of(new Type.Array(single(((ArrayType) type).getComponentType())));
      case INTERSECTION -> allOf(((IntersectionType) type).getBounds());
      case UNION -> bounds(((DeclaredType) type).asElement().asType());
      case DECLARED -> declared((DeclaredType) type);
      default ->
          Javac.isCapture(type) ? captured((TypeVariable) type) : List.of(signatures.read(type));
    };
  }

  private List<Type> captured(TypeVariable capture) {
    if (!entered.add(capture)) {
      return List.of(KnownTypes.OBJECT);
    }
    List<Type> bounds = bounds(capture.getUpperBound());
    entered.remove(capture);
    return bounds;
  }

  private List<Type> declared(DeclaredType type) {
    TypeElement element = (TypeElement) type.asElement();
    if (!canName(element) || (element.equals(avoided) && !entered.contains(element.asType()))) {
      onlyVarCanTell = true;
      if (!entered.add(element.asType())) {
        return List.of(KnownTypes.OBJECT);
      }
      List<Type> bounds = allOf(javac.types().directSupertypes(type));
      entered.remove(element.asType());
      return bounds;
    }
    LocalClass local = shadows.isCopied(element) ? localClasses.get(Javac.topLevel(element)) : null;
    return List.of(local == null ? signatures.declared(type, this::argument) : local(type, local));
  }

  private Type local(DeclaredType type, LocalClass declaration) {
    TypeElement element = (TypeElement) type.asElement();
    List<Type> arguments = type.getTypeArguments().stream().map(this::argument).toList();
    Type outer =
        Javac.outer(element) == null
            ? null
            : local((DeclaredType) type.getEnclosingType(), declaration);
    return outer == null || outer.parts().isEmpty()
        ? new Type.Local(declaration, null, localName(element), arguments)
        : new Type.Local(declaration, outer, element.getSimpleName().toString(), arguments);
  }

  private static String localName(TypeElement type) {
    TypeElement enclosing = Javac.enclosing(type);
    return (enclosing == null ? "" : localName(enclosing) + ".") + type.getSimpleName();
  }

  private List<Type> allOf(List<? extends TypeMirror> types) {
    Map<Object, Type> byClass = new LinkedHashMap<>();
    for (TypeMirror type : types) {
      for (Type bound : bounds(type)) {
        if (!bound.equals(KnownTypes.OBJECT)) {
          byClass.putIfAbsent(
              bound instanceof Type.Declared declared ? declared.name() : bound, bound);
        }
      }
    }
    return byClass.isEmpty() ? List.of(KnownTypes.OBJECT) : List.copyOf(byClass.values());
  }

  private Type single(TypeMirror type) {
    List<Type> bounds = bounds(type);
    onlyVarCanTell |= bounds.size() > 1;
    return bounds.get(0);
  }

  private Type argument(TypeMirror type) {
    TypeMirror upper = type;
    TypeMirror lower = null;
    if (type.getKind() == TypeKind.WILDCARD) {
      upper = ((WildcardType) type).getExtendsBound();
      lower = ((WildcardType) type).getSuperBound();
    } else if (isSpelled(type) || (pinsCaptures && !entered.contains(type))) {
      return single(type);
    }
    TypeMirror bound = lower == null ? type : lower;
    if (Javac.isCapture(bound)
        && ((TypeVariable) bound).getLowerBound().getKind() != TypeKind.NULL) {
      lower = ((TypeVariable) bound).getLowerBound();
    }
    if (lower != null && isSpelled(lower)) {
      return new Type.Wildcard(null, single(lower));
    }
    Type widened = upper == null ? KnownTypes.OBJECT : single(upper);
    return new Type.Wildcard(widened.equals(KnownTypes.OBJECT) ? null : widened, null);
  }

  private boolean isSpelled(@Nullable TypeMirror type) {
    if (type == null) {
      return true;
    }
    return switch (type.getKind()) {
      case INTERSECTION, UNION, NULL -> false;
      case ARRAY -> isSpelled(((ArrayType) type).getComponentType());
      case WILDCARD ->
          isSpelled(((WildcardType) type).getExtendsBound())
              && isSpelled(((WildcardType) type).getSuperBound());
      case DECLARED -> {
        DeclaredType declared = (DeclaredType) type;
        TypeElement element = (TypeElement) declared.asElement();
        yield canName(element)
            && declared.getTypeArguments().stream().allMatch(this::isSpelled)
            && (Javac.outer(element) == null || isSpelled(declared.getEnclosingType()));
      }
      default -> !Javac.isCapture(type);
    };
  }

  private boolean canName(TypeElement type) {
    return shadows.isCopied(type)
        ? localClasses.containsKey(Javac.topLevel(type))
        : shadows.has(type) || shadows.isAccessible(type) || Javac.isEnumBody(type);
  }
}
