package dev.coyield.processor.check;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Constants;
import dev.coyield.processor.analyse.Javac;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Checks the types of what is yielded or dropped. Each method returns a message, or null. */
final class OperandCheck {
  private static final List<String> WAITS =
      List.of(
          "dev.coyield.Awaitable", "java.util.concurrent.CompletionStage", "java.util.Iterator");
  private static final List<String> SOURCES =
      List.of("java.lang.Iterable", "java.util.Iterator", "java.util.stream.BaseStream");

  private final Javac javac;

  OperandCheck(Javac javac) {
    this.javac = javac;
  }

  /** Checks an expression statement. */
  @Nullable String dropped(TreePath expression) {
    if (!(expression.getLeaf() instanceof MethodInvocationTree)
        || !(javac.element(expression) instanceof ExecutableElement method)
        || method.getKind() != ElementKind.METHOD
        || javac.supertype(javac.trees().getTypeMirror(expression), "dev.coyield.Routine")
            == null) {
      return null;
    }
    // A collection's put or remove, or an await, only passes on a routine that was made elsewhere.
    boolean passesOn =
        Marker.at(expression, javac) == Marker.AWAIT
            || javac.elements().getPackageOf(method).getQualifiedName().contentEquals("java.util");
    return passesOn
        ? null
        : "The routine that "
            + method.getSimpleName()
            + " returns is dropped, so it never runs. Start it with a scheduler, or wait for it"
            + " with Co.yield or Co.await.";
  }

  /** Checks the operand of a routine's yield. */
  @Nullable String notAWait(TreePath operand) {
    TypeMirror type = javac.trees().getTypeMirror(operand);
    if (type == null
        || mayBeAWait(type)
        || Objects.equals(new Constants(javac).valueOf(operand), 0)) {
      return null;
    }
    return "A value of type "
        + type
        + " is nothing to wait for, so this waits one frame. Write Co.yield() for that, or use"
        + " Wait.seconds(...) or Wait.frames(...).";
  }

  private boolean mayBeAWait(TypeMirror type) {
    if (type.getKind() != TypeKind.DECLARED) {
      return !type.getKind().isPrimitive() && type.getKind() != TypeKind.ARRAY;
    }
    TypeElement element = (TypeElement) javac.types().asElement(type);
    if (WAITS.stream().anyMatch(name -> javac.supertype(type, name) != null)) {
      return true;
    } else if (element.getKind() == ElementKind.ENUM
        || element.getModifiers().contains(Modifier.FINAL)) {
      return Javac.isNamed(element, "java.lang.Void");
    }
    return !element.getModifiers().contains(Modifier.SEALED)
        || element.getPermittedSubclasses().stream().anyMatch(this::mayBeAWait);
  }

  /** Checks the operand of {@code yieldAll} against the generator's element type. */
  @Nullable String wrongElements(TreePath operand, TypeMirror wanted) {
    TypeMirror given = elementsOf(javac.trees().getTypeMirror(operand));
    if (given == null
        || given.getKind() == TypeKind.ERROR
        || javac.types().isAssignable(given, wanted)) {
      return null;
    }
    // javac inferred `List.of()` or `List.of(List.of())` without knowing the element type.
    List<TreePath> arguments = javac.argumentsIfInferred(operand);
    if (arguments != null
        && (arguments.isEmpty()
            || (arguments.stream().anyMatch(argument -> javac.argumentsIfInferred(argument) != null)
                && javac.types().isAssignable(javac.types().erasure(given), wanted)))) {
      return null;
    }
    return "Co.yieldAll would yield elements of type "
        + given
        + " from a generator of "
        + wanted
        + ". Convert them, or change the return type.";
  }

  private @Nullable TypeMirror elementsOf(@Nullable TypeMirror source) {
    for (String name : SOURCES) {
      DeclaredType view = javac.supertype(source, name);
      if (view != null && !view.getTypeArguments().isEmpty()) {
        TypeMirror element = ((DeclaredType) javac.types().capture(view)).getTypeArguments().get(0);
        return Javac.isCapture(element) ? ((TypeVariable) element).getUpperBound() : element;
      }
    }
    return null;
  }
}
