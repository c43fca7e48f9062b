package dev.coyield.processor.bind;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.standin.ShadowClasses;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Type;
import java.lang.annotation.ElementType;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Re-binds the names of types, which may mean something else or nothing in the generated class. */
final class TypeBinder {
  private final Javac javac;
  private final Body body;
  private final ShadowClasses shadows;
  private final SignatureReader signatures;

  TypeBinder(Body body, ShadowClasses shadows, SignatureReader signatures) {
    this.javac = body.javac();
    this.body = body;
    this.shadows = shadows;
    this.signatures = signatures;
  }

  @Nullable Code bind(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof AnnotationTree annotation) {
      return keeps(new TreePath(path, annotation.getAnnotationType())) ? null : Code.EMPTY;
    } else if (tree instanceof ParameterizedTypeTree generic) {
      return borrows(new TreePath(path, generic.getType()))
          ? Code.of(body.projection().of(javac.type(path)))
          : null;
    } else if (!(tree instanceof IdentifierTree || tree instanceof MemberSelectTree)) {
      return null;
    }
    Element element = javac.element(path);
    if (element instanceof TypeParameterElement) {
      return Code.of(signatures.nameOf(element));
    }
    if (!(element instanceof TypeElement type)
        || shadows.isCopied(type)
        || !(shadows.has(type) || shadows.isAccessible(type))) {
      return null;
    }
    if (borrows(path) && type.getTypeParameters().isEmpty() && takesArguments(path)) {
      return Code.of(signatures.read(type.asType()));
    }
    Type.Declared raw = (Type.Declared) signatures.raw(type);
    return Code.of(new Type.Declared(raw.name(), genericOuter(path), List.of()));
  }

  /** Whether the name is of a local class whose shadow has type parameters from around it. */
  private boolean borrows(TreePath name) {
    return javac.element(name) instanceof TypeElement type
        && !shadows.staying().borrowedBy(type).isEmpty();
  }

  /** Before a dot, after {@code instanceof} and in a new array, a type has to stay raw. */
  private static boolean takesArguments(TreePath name) {
    TreePath user = name.getParentPath();
    while (user.getLeaf() instanceof ArrayTypeTree) {
      user = user.getParentPath();
    }
    return !(user.getLeaf() instanceof MemberSelectTree
        || user.getLeaf() instanceof NewArrayTree
        || user.getLeaf() instanceof InstanceOfTree
        || user.getParentPath().getLeaf() instanceof BindingPatternTree);
  }

  /** Inside {@code Outer<T>}, a plain {@code Inner} is {@code Outer<T>.Inner}, not a raw type. */
  private @Nullable Type genericOuter(TreePath name) {
    Tree parent = name.getParentPath().getLeaf();
    if (parent instanceof MemberSelectTree
        || Javac.outer((TypeElement) requireNonNull(javac.element(name))) == null) {
      return null;
    }
    boolean hasArguments =
        parent instanceof ParameterizedTypeTree type && type.getType() == name.getLeaf();
    if (javac.trees().getTypeMirror(hasArguments ? name.getParentPath() : name)
            instanceof DeclaredType type
        && type.getEnclosingType().getKind() == TypeKind.DECLARED) {
      Type outer = body.projection().exactly(type.getEnclosingType());
      return outer == null || outer.parts().isEmpty() ? null : outer;
    }
    return null;
  }

  /**
   * Type annotations are left out, because they cannot stand before every qualified name. So are
   * those of local variables, which no class file keeps.
   */
  private boolean keeps(TreePath annotationType) {
    TreePath holder = annotationType.getParentPath().getParentPath();
    if (!(holder.getLeaf() instanceof ModifiersTree)) {
      return holder.getLeaf() instanceof AssignmentTree
          || holder.getLeaf() instanceof AnnotationTree
          || (holder.getLeaf() instanceof NewArrayTree array && array.getType() == null);
    }
    Element annotated = javac.element(holder.getParentPath());
    if (!(javac.element(annotationType) instanceof TypeElement type)
        || (annotated instanceof VariableElement
            && annotated.getKind() != ElementKind.FIELD
            && annotated.getKind() != ElementKind.PARAMETER)) {
      return false;
    }
    if (shadows.has(type)) {
      throw new Unsupported(
          annotationType.getLeaf(),
          "A class inside a coroutine cannot use a private annotation type. Declare "
              + type.getSimpleName()
              + " in a file of its own.");
    }
    java.lang.annotation.Target target = type.getAnnotation(java.lang.annotation.Target.class);
    return target == null
        || annotated instanceof TypeElement
        || !Set.of(ElementType.TYPE_USE, ElementType.TYPE_PARAMETER)
            .containsAll(List.of(target.value()));
  }
}
