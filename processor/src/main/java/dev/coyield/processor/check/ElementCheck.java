package dev.coyield.processor.check;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchCompiler;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/**
 * Checks the operand of each {@code Co.yieldAll} against the generator's element type. javac
 * cannot, as that method takes elements of any type.
 */
public final class ElementCheck {
  private static final List<String> SOURCES =
      List.of("java.lang.Iterable", "java.util.Iterator", "java.util.stream.BaseStream");

  private final Javac javac;
  private final ScratchCompiler compiler;

  public ElementCheck(Javac javac, ScratchCompiler compiler) {
    this.javac = javac;
    this.compiler = compiler;
  }

  /** Returns errors about the scratch compiler's trees. It must have accepted the method. */
  public List<Problem> run(ScratchMethod method) throws IOException {
    if (!(method.path().getLeaf() instanceof MethodTree)) {
      return List.of();
    }
    TypeMirror returnType =
        ((ExecutableElement) requireNonNull(javac.element(method.path()))).getReturnType();
    CoroutineKind kind = CoroutineKind.of(returnType);
    TypeMirror wanted =
        kind == null || kind.waits() ? null : kind.elementOf(returnType, javac.types());
    if (wanted == null) {
      return List.of();
    }
    List<TreePath> sources = new ArrayList<>();
    TreeWalk.forEach(
        method.path(),
        path -> {
          if (path.getLeaf() instanceof MethodInvocationTree
              && Marker.at(path, javac) == Marker.YIELD_ALL) {
            sources.addAll(TreeWalk.branches(Marker.operandOf(path)));
          }
        });
    List<Problem> problems = new ArrayList<>();
    for (TreePath source : sources) {
      DeclaredType view = viewOf(javac.type(source));
      if (view != null && !fits(method, source, view, wanted)) {
        problems.add(
            Problem.error(
                source.getLeaf(),
                "Co.yieldAll would yield elements of type "
                    + elementsOf(view)
                    + " from a generator of "
                    + wanted
                    + ". Convert them, or change the return type."));
      }
    }
    return problems;
  }

  private boolean fits(ScratchMethod method, TreePath source, DeclaredType view, TypeMirror wanted)
      throws IOException {
    TypeMirror given = elementsOf(view);
    if (javac.types().isAssignable(given, wanted)) {
      return true;
    }
    // javac inferred the type of a call such as `List.of()` without knowing the element type.
    List<TreePath> arguments = javac.argumentsIfInferred(source);
    if (arguments == null
        && !(source.getLeaf() instanceof LambdaExpressionTree
            || source.getLeaf() instanceof MemberReferenceTree)) {
      return false;
    }
    boolean isUnconstrained =
        arguments != null
            && arguments.isEmpty()
            && Javac.isNamed(javac.types().asElement(given), "java.lang.Object");
    return isUnconstrained
        || compiler.isAssignable(method, source.getLeaf(), sourceOf(wanted, view), javac);
  }

  /** The same kind of source as the view, with the wanted elements. */
  private Type sourceOf(TypeMirror wanted, DeclaredType view) {
    TypeMirror boxed =
        wanted.getKind().isPrimitive()
            ? javac.types().boxedClass((PrimitiveType) wanted).asType()
            : wanted;
    List<Type> arguments = new ArrayList<>();
    arguments.add(new Type.Wildcard(new SignatureReader(javac::nameOf).read(boxed), null));
    view.getTypeArguments().stream()
        .skip(1)
        .forEach(each -> arguments.add(new Type.Wildcard(null, null)));
    return new Type.Declared(javac.nameOf((TypeElement) view.asElement()), null, arguments);
  }

  /** The type as an iterable, iterator or stream, or null if it is raw or none of them. */
  private @Nullable DeclaredType viewOf(TypeMirror source) {
    return SOURCES.stream()
        .map(name -> javac.supertype(source, name))
        .filter(view -> view != null && !view.getTypeArguments().isEmpty())
        .findFirst()
        .orElse(null);
  }

  private TypeMirror elementsOf(DeclaredType view) {
    TypeMirror element = ((DeclaredType) javac.types().capture(view)).getTypeArguments().get(0);
    return Javac.isCapture(element) ? ((TypeVariable) element).getUpperBound() : element;
  }
}
