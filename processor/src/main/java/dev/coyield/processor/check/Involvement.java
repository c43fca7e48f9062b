package dev.coyield.processor.check;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import dev.coyield.processor.analyse.Javac;
import java.util.IdentityHashMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Tells quickly whether a class has anything to do with coyield. Most classes of most builds have
 * not, and they are spared {@link PlacementCheck}. It errs on the side of yes.
 */
public final class Involvement extends TreeScanner<@Nullable Void, @Nullable Void> {
  private final Javac javac;

  /** For a method, whether it is coyield's or a coroutine. For a class, whether it is awaitable. */
  private final IdentityHashMap<Element, Boolean> known = new IdentityHashMap<>();

  /** javac only looks at the last tree of a path, so the trees between need not be tracked. */
  private @Nullable TreePath root;

  private boolean isInvolved;

  public Involvement(Javac javac) {
    this.javac = javac;
  }

  /** Takes a class that javac has analysed. */
  public boolean has(TreePath declaration) {
    root = declaration;
    isInvolved = false;
    scan(declaration.getLeaf(), null);
    return isInvolved;
  }

  @Override
  public @Nullable Void visitAnnotation(AnnotationTree tree, @Nullable Void unused) {
    isInvolved |=
        javac.element(new TreePath(root, tree.getAnnotationType())) instanceof TypeElement type
            && isOurs(type);
    return null;
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
    noteCall(new TreePath(root, tree));
    return super.visitMethodInvocation(tree, null);
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree tree, @Nullable Void unused) {
    noteCall(new TreePath(root, tree));
    return super.visitNewClass(tree, null);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
    TreePath path = new TreePath(root, tree);
    noteCall(path);
    isInvolved |=
        javac.element(path) instanceof ExecutableElement method
            && (method.getReturnType().getKind() == TypeKind.TYPEVAR
                || isAwaitable(method.getReturnType()));
    return super.visitMemberReference(tree, null);
  }

  private void noteCall(TreePath call) {
    isInvolved |=
        isAwaitable(javac.trees().getTypeMirror(call))
            || (javac.element(call) instanceof ExecutableElement method
                && known.computeIfAbsent(method, Involvement::isSpecial));
  }

  private static boolean isSpecial(Element method) {
    return isOurs(Javac.classOf(method)) || SignatureCheck.isCoroutine(method);
  }

  private static boolean isOurs(TypeElement type) {
    return type.getQualifiedName().toString().startsWith("dev.coyield.");
  }

  private boolean isAwaitable(@Nullable TypeMirror type) {
    if (type == null || type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID) {
      return false;
    }
    return type.getKind() == TypeKind.DECLARED
        ? known.computeIfAbsent(
            ((DeclaredType) type).asElement(), each -> extendsAwaitable(each.asType()))
        : extendsAwaitable(type);
  }

  private boolean extendsAwaitable(TypeMirror type) {
    return javac.supertype(type, "dev.coyield.Awaitable") != null;
  }
}
