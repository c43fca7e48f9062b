package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.coyield.processor.tree.ClassRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** The utilities of one compiler, the user's or the scratch one, with the queries that recur. */
public record Javac(Trees trees, Elements elements, Types types) {
  public @Nullable Element element(TreePath path) {
    return trees.getElement(path);
  }

  /** The type of a tree that javac has accepted. */
  public TypeMirror type(TreePath path) {
    return requireNonNull(trees.getTypeMirror(path));
  }

  public static boolean isNamed(@Nullable Element element, String qualifiedName) {
    return element instanceof TypeElement type
        && type.getQualifiedName().contentEquals(qualifiedName);
  }

  /** Whether the class has no canonical name: it is local, anonymous, or one that javac made up. */
  public static boolean isLocal(TypeElement type) {
    return !(topLevel(type).getEnclosingElement() instanceof PackageElement);
  }

  /** The outermost class that this one is a member of, or itself. */
  public static TypeElement topLevel(TypeElement type) {
    TypeElement enclosing = enclosing(type);
    return enclosing == null ? type : topLevel(enclosing);
  }

  /** The class that this one is a member of, or null. */
  public static @Nullable TypeElement enclosing(TypeElement type) {
    return type.getNestingKind() == NestingKind.MEMBER
            && type.getEnclosingElement() instanceof TypeElement enclosing
        ? enclosing
        : null;
  }

  /** The class of the enclosing instance of a member class, or null if it has none. */
  public static @Nullable TypeElement outer(TypeElement type) {
    return type.getKind() == ElementKind.CLASS && !isStatic(type) ? enclosing(type) : null;
  }

  public static boolean isStatic(Element element) {
    return element.getModifiers().contains(Modifier.STATIC);
  }

  public static boolean isPrivate(Element element) {
    return element.getModifiers().contains(Modifier.PRIVATE);
  }

  public static boolean isCapture(TypeMirror type) {
    return type.getKind() == TypeKind.TYPEVAR
        && !SourceVersion.isIdentifier(((TypeVariable) type).asElement().getSimpleName());
  }

  public ClassRef nameOf(TypeElement type) {
    TypeElement enclosing = enclosing(type);
    String name = LegalNames.ofType(type.getSimpleName());
    return enclosing == null
        ? ClassRef.of(LegalNames.of(packageOf(type)), name)
        : nameOf(enclosing).nested(name);
  }

  public boolean inSamePackage(Element one, Element other) {
    return elements.getPackageOf(one).equals(elements.getPackageOf(other));
  }

  /** The classes and interfaces that the class names as its supertypes. */
  public static List<TypeElement> directSupertypes(TypeElement type) {
    return Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
        .filter(each -> each.getKind() == TypeKind.DECLARED)
        .map(each -> (TypeElement) ((DeclaredType) each).asElement())
        .toList();
  }

  /** The class and all of its supertypes. */
  public static Set<TypeElement> ancestry(TypeElement type) {
    Set<TypeElement> all = new LinkedHashSet<>();
    for (Deque<TypeElement> next = new ArrayDeque<>(List.of(type)); !next.isEmpty(); ) {
      TypeElement each = next.remove();
      if (all.add(each)) {
        next.addAll(directSupertypes(each));
      }
    }
    return all;
  }

  public boolean isSubclass(TypeMirror type, TypeElement of) {
    return types.isSubtype(types.erasure(type), types.erasure(of.asType()));
  }

  /** The type as an instance of the named class or interface, or null if it is none. */
  public @Nullable DeclaredType supertype(@Nullable TypeMirror type, String name) {
    if (type == null) {
      return null;
    }
    List<? extends TypeMirror> above;
    switch (type.getKind()) {
      case TYPEVAR -> above = List.of(((TypeVariable) type).getUpperBound());
      case INTERSECTION -> above = ((IntersectionType) type).getBounds();
      case DECLARED -> {
        if (isNamed(types.asElement(type), name)) {
          return (DeclaredType) type;
        }
        above = types.directSupertypes(type);
      }
      default -> above = List.of();
    }
    for (TypeMirror each : above) {
      DeclaredType found = supertype(each, name);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** The method that a lambda of this type implements, or null if there is none. */
  public @Nullable ExecutableType functionOf(TypeMirror target) {
    List<? extends TypeMirror> candidates =
        target.getKind() == TypeKind.INTERSECTION
            ? ((IntersectionType) target).getBounds()
            : List.of(target);
    Set<String> ofObject = Set.of("equals(java.lang.Object)", "hashCode()", "toString()");
    for (TypeMirror candidate : candidates) {
      if (candidate.getKind() != TypeKind.DECLARED) {
        continue;
      }
      TypeElement type = (TypeElement) types.asElement(candidate);
      List<ExecutableElement> all = ElementFilter.methodsIn(elements.getAllMembers(type));
      for (ExecutableElement method : all) {
        if (method.getModifiers().contains(Modifier.ABSTRACT)
            && !ofObject.contains(method.toString())
            && all.stream()
                .noneMatch(other -> other.isDefault() && elements.overrides(other, method, type))) {
          return (ExecutableType) types.asMemberOf((DeclaredType) candidate, method);
        }
      }
    }
    return null;
  }

  /** The class that is left of a type, or of an array's elements, after erasure; or null. */
  public @Nullable TypeElement erasedClass(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> erasedClass(((ArrayType) type).getComponentType());
      case DECLARED, TYPEVAR, INTERSECTION, UNION ->
          (TypeElement) types.asElement(types.erasure(type));
      default -> null;
    };
  }

  /** Whether a generic method or field gives the value, so that it has its type only by a cast. */
  public boolean needsCast(TreePath expression) {
    TreePath path = TreeWalk.unwrap(expression);
    if (path.getLeaf() instanceof AssignmentTree assignment) {
      return needsCast(new TreePath(path, assignment.getVariable()));
    }
    Element source = element(path);
    TypeMirror declared =
        source instanceof ExecutableElement method
            ? method.getReturnType()
            : source instanceof VariableElement ? source.asType() : null;
    TypeElement erased = declared == null ? null : erasedClass(declared);
    return erased != null && !erased.equals(erasedClass(type(path)));
  }

  public String packageOf(Element element) {
    return elements.getPackageOf(element).getQualifiedName().toString();
  }

  /** The arguments of a call or {@code new} whose type arguments are inferred, or else null. */
  public @Nullable List<TreePath> argumentsIfInferred(TreePath expression) {
    TreePath path = TreeWalk.unwrap(expression);
    List<? extends Tree> arguments;
    if (path.getLeaf() instanceof MethodInvocationTree call
        && call.getTypeArguments().isEmpty()
        && element(path) instanceof ExecutableElement method
        && !method.getTypeParameters().isEmpty()) {
      arguments = call.getArguments();
    } else if (path.getLeaf() instanceof NewClassTree creation
        && creation.getIdentifier() instanceof ParameterizedTypeTree type
        && type.getTypeArguments().isEmpty()) {
      arguments = creation.getArguments();
    } else {
      return null;
    }
    return arguments.stream().map(argument -> new TreePath(path, argument)).toList();
  }

  /** The type parameters of the class and of its enclosing instances, the outermost first. */
  public static List<TypeParameterElement> typeParametersInScope(TypeElement type) {
    TypeElement outer = outer(type);
    List<TypeParameterElement> all =
        outer == null ? new ArrayList<>() : typeParametersInScope(outer);
    all.addAll(type.getTypeParameters());
    return all;
  }

  /** Whether {@code @SuppressWarnings("coyield")} is on the element or on one around it. */
  public static boolean suppressesWarnings(@Nullable Element element) {
    if (element == null || element instanceof PackageElement) {
      return false;
    }
    SuppressWarnings suppressed = element.getAnnotation(SuppressWarnings.class);
    return (suppressed != null && List.of(suppressed.value()).contains("coyield"))
        || suppressesWarnings(element.getEnclosingElement());
  }

  /**
   * Whether the class is the body of an enum constant. No class of a source can extend its enum.
   */
  public static boolean isEnumBody(TypeElement type) {
    return type.getSimpleName().isEmpty()
        && type.getSuperclass() instanceof DeclaredType parent
        && parent.asElement().getKind() == ElementKind.ENUM;
  }

  /** The innermost class whose body has the tree. */
  public TypeElement classAround(TreePath tree) {
    TreePath path = tree.getParentPath();
    while (!(path.getLeaf() instanceof ClassTree)) {
      path = path.getParentPath();
    }
    return (TypeElement) requireNonNull(element(path));
  }

  /** The class that declares a field, method or constructor. */
  public static TypeElement classOf(Element member) {
    return (TypeElement) requireNonNull(member.getEnclosingElement());
  }
}
