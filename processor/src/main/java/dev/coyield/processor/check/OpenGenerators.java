package dev.coyield.processor.check;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.naming.GeneratedNames;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a loop would leave a generator's clean-up unrun. Each check gives a message or null.
 */
final class OpenGenerators {
  private static final String YIELDS_IN_TRY = "dev.coyield.spi.YieldsInTry";

  private final Javac javac;

  OpenGenerators(Javac javac) {
    this.javac = javac;
  }

  /** Checks a for-each that is no coroutine's own code, and so closes nothing. */
  @Nullable String inPlainLoop(TreePath path) {
    EnhancedForLoopTree loop = (EnhancedForLoopTree) path.getLeaf();
    TreePath source = TreeWalk.unwrap(new TreePath(path, loop.getExpression()));
    if (!(source.getLeaf() instanceof MethodInvocationTree
        && javac.element(source) instanceof ExecutableElement method
        && SignatureCheck.isCoroutine(method)
        && isLeftEarly(path)
        && yieldsInTry(method))) {
      return null;
    }
    String call = method.getSimpleName() + "(...)";
    return "A break or return leaves the generator of "
        + method.getSimpleName()
        + " open, so its clean-up never runs. "
        + (javac.supertype(method.getReturnType(), "dev.coyield.Generator") != null
            ? "Write"
            : "Make it return a Generator, and write")
        + ": try (var items = "
        + call
        + ") { for (... : items) ... }";
  }

  /** Checks a coroutine that may be the {@code iterator()} of a class whose loops close nothing. */
  @Nullable String inCoroutine(ExecutableElement method) {
    if (!OwnIterators.isIteratorMethod(method)) {
      return null;
    }
    return Javac.ancestry(Javac.classOf(method)).stream()
        .filter(type -> javac.supertype(type.asType(), "java.lang.Iterable") != null)
        .filter(type -> OwnIterators.isTakenOnTrust(type.asType(), javac))
        .findFirst()
        .filter(type -> yieldsInTry(method))
        .map(
            type ->
                "A loop over a variable of type "
                    + type.getSimpleName()
                    + " will not close this generator, so its clean-up may never run. Extend"
                    + " AbstractCollection instead, or loop over variables of this class.")
        .orElse(null);
  }

  private static boolean isLeftEarly(TreePath loop) {
    boolean[] isLeft = {false};
    TreeWalk.walk(
        loop,
        path -> {
          isLeft[0] |=
              path.getLeaf() instanceof ReturnTree
                  || (path.getLeaf() instanceof BreakTree && leaves(path, loop.getLeaf()));
          return !TreeWalk.isClosure(path.getLeaf());
        });
    return isLeft[0];
  }

  private static boolean leaves(TreePath jump, Tree loop) {
    Name label = ((BreakTree) jump.getLeaf()).getLabel();
    for (TreePath path = jump; path.getLeaf() != loop; path = path.getParentPath()) {
      boolean isTarget =
          switch (path.getLeaf().getKind()) {
            case WHILE_LOOP, DO_WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP, SWITCH -> label == null;
            case LABELED_STATEMENT ->
                label != null
                    && label.contentEquals(((LabeledStatementTree) path.getLeaf()).getLabel());
            default -> false;
          };
      if (isTarget) {
        return false;
      }
    }
    return true;
  }

  /** The coroutine may come from a library, so this asks the factory of its machine. */
  private boolean yieldsInTry(ExecutableElement coroutine) {
    TypeElement owner = Javac.classOf(coroutine);
    TypeElement generated =
        javac
            .elements()
            .getTypeElement(
                javac.elements().getModuleOf(owner),
                new GeneratedNames().of(owner, javac).canonicalName());
    return generated != null
        && ElementFilter.methodsIn(generated.getEnclosedElements()).stream()
            .filter(factory -> isFactoryOf(coroutine, factory))
            .flatMap(factory -> factory.getAnnotationMirrors().stream())
            .anyMatch(mark -> Javac.isNamed(mark.getAnnotationType().asElement(), YIELDS_IN_TRY));
  }

  /** A factory takes the receiver first, and may name stand-ins, which keep their simple names. */
  private static boolean isFactoryOf(ExecutableElement coroutine, ExecutableElement factory) {
    List<String> given = simpleNames(factory);
    return factory.getSimpleName().contentEquals(coroutine.getSimpleName())
        && given.stream()
            .skip(Javac.isStatic(coroutine) ? 0 : 1)
            .toList()
            .equals(simpleNames(coroutine));
  }

  private static List<String> simpleNames(ExecutableElement method) {
    return Erasures.ofParameters(method).stream()
        .map(name -> name.substring(name.lastIndexOf('.') + 1))
        .toList();
  }
}
