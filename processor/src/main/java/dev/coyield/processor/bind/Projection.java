package dev.coyield.processor.bind;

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
 * var}, it widens captured types; it also widens past classes that the source cannot name.
 */
public final class Projection {
  private final Javac javac;
  private final ShadowClasses shadows;
  private final SignatureReader signatures;

  /** The classes declared in the blocks around the statement that is being read. */
  private final Map<Element, LocalClass> localClasses = new HashMap<>();

  private final Set<TypeMirror> entered = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean onlyVarCanTell;
  private boolean hasInaccessible;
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

  public Type of(TypeMirror type) {
    onlyVarCanTell = false;
    hasInaccessible = false;
    List<Type> bounds = bounds(type);
    Type widened = bounds.size() == 1 ? bounds.get(0) : new Type.Intersection(bounds);
    // With `var`, javac would cast to the inaccessible class, which the JVM refuses.
    return onlyVarCanTell && !hasInaccessible ? new Type.Inferred(widened) : widened;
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
    if (!canName(element)) {
      onlyVarCanTell |= Javac.isLocal(element);
      hasInaccessible |= !Javac.isLocal(element);
      if (!entered.add(element.asType())) {
        return List.of(KnownTypes.OBJECT);
      }
      List<Type> bounds = allOf(javac.types().directSupertypes(type));
      entered.remove(element.asType());
      return bounds;
    }
    LocalClass local = localClasses.get(Javac.topLevel(element));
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
    return Javac.isLocal(type)
        ? localClasses.containsKey(Javac.topLevel(type))
        : shadows.has(type) || shadows.isAccessible(type);
  }
}
