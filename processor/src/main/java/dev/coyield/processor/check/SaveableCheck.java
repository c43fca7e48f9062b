package dev.coyield.processor.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.tree.CoroutineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Checks a method that {@code @Saveable} applies to. A class in its body is an error. A suspension
 * that no snapshot can hold is only a warning, as the program may never take one there.
 */
public final class SaveableCheck {
  public static final String ANNOTATION = "dev.coyield.Saveable";

  private static final Set<String> COMBINATORS =
      Set.of("all", "race", "select", "timeout", "from", "of");
  private static final String NO_SNAPSHOT = "No snapshot can be taken while this is under way: ";

  private final Javac javac;
  private final List<Problem> problems = new ArrayList<>();

  private SaveableCheck(Javac javac) {
    this.javac = javac;
  }

  /** Whether the coroutine, or the class that declares it, is annotated. */
  public static boolean isSaveable(Element coroutine) {
    return isAnnotated(coroutine) || isAnnotated(Javac.classOf(coroutine));
  }

  private static boolean isAnnotated(Element element) {
    return element.getAnnotationMirrors().stream()
        .anyMatch(mirror -> Javac.isNamed(mirror.getAnnotationType().asElement(), ANNOTATION));
  }

  /** What {@code was} says on a method or a class. */
  public static List<String> formerNamesOf(Element element) {
    List<String> names = new ArrayList<>();
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (Javac.isNamed(mirror.getAnnotationType().asElement(), ANNOTATION)) {
        for (AnnotationValue was : mirror.getElementValues().values()) {
          List<?> values = was.getValue() instanceof List<?> list ? list : List.of(was);
          values.forEach(each -> names.add(String.valueOf(((AnnotationValue) each).getValue())));
        }
      }
    }
    return names;
  }

  static List<Problem> run(TreePath path, Javac javac) {
    SaveableCheck check = new SaveableCheck(javac);
    if (javac.element(path) instanceof ExecutableElement method) {
      check.method(path, method);
      check.problems.removeIf(problem -> !problem.isError() && Javac.suppressesWarnings(method));
    }
    return check.problems;
  }

  private void method(TreePath path, ExecutableElement method) {
    if (!SignatureCheck.isCoroutine(method)) {
      if (isAnnotated(method)) {
        warn(path.getLeaf(), "@Saveable has no effect here. Add @Coroutine, or remove it.");
      }
      return;
    }
    CoroutineKind kind = CoroutineKind.of(method.getReturnType());
    if (kind == null || !isSaveable(method)) {
      return;
    }
    if (kind.streamMethod() != null && isAnnotated(method)) {
      warn(path.getLeaf(), "A snapshot cannot hold a stream. Return a Generator or an Iterator.");
    }
    checkFormerNames(path, method, "a method, such as \"talk\" or \"old.Smith.talk\"");
    checkFormerNames(path, Javac.classOf(method), "a class, such as \"old.Smith\"");
    TreeWalk.forEach(path, this::refuseClass);
    TreeWalk.walk(
        path,
        each -> {
          checkSuspension(each);
          return !TreeWalk.isClosure(each.getLeaf()) || Blocks.isBlock(each, javac);
        });
  }

  private void checkFormerNames(TreePath method, Element annotated, String expected) {
    for (String name : formerNamesOf(annotated)) {
      if (!SourceVersion.isName(name)) {
        problems.add(
            Problem.error(
                method.getLeaf(),
                "@Saveable(was = \""
                    + name
                    + "\") on "
                    + annotated.getSimpleName()
                    + " has no name in it. Give only the name of "
                    + expected
                    + "."));
      }
    }
  }

  private void refuseClass(TreePath path) {
    if (path.getLeaf() instanceof ClassTree) {
      Tree parent = path.getParentPath().getLeaf();
      problems.add(
          Problem.error(
              parent instanceof NewClassTree ? parent : path.getLeaf(),
              "A @Saveable coroutine cannot declare a class, because an edit could give its name in"
                  + " saved games to another. Make it a member class, or write a lambda."));
    }
  }

  private void checkSuspension(TreePath path) {
    Marker marker = Marker.at(path, javac);
    if (path.getLeaf() instanceof ReturnTree exit && Marker.handsOver(path, javac)) {
      checkAwaited(new TreePath(path, exit.getExpression()));
    } else if (marker != null
        && marker.suspends()
        && path.getLeaf() instanceof MethodInvocationTree call
        && !call.getArguments().isEmpty()) {
      checkAwaited(Marker.operandOf(path));
    }
  }

  private void checkAwaited(TreePath operand) {
    TreePath path = TreeWalk.unwrap(operand);
    ExecutableElement callee =
        path.getLeaf() instanceof MethodInvocationTree
                && javac.element(path) instanceof ExecutableElement method
            ? method
            : null;
    String objection = objection(javac.trees().getTypeMirror(path), callee);
    if (objection != null) {
      warn(path.getLeaf(), NO_SNAPSHOT + objection);
    } else if (callee != null
        && Javac.isNamed(callee.getEnclosingElement(), "dev.coyield.Routine")
        && COMBINATORS.contains(callee.getSimpleName().toString())) {
      ((MethodInvocationTree) path.getLeaf())
          .getArguments()
          .forEach(part -> checkAwaited(new TreePath(path, part)));
    }
  }

  private @Nullable String objection(
      @Nullable TypeMirror type, @Nullable ExecutableElement callee) {
    if (javac.supertype(type, "java.util.concurrent.CompletionStage") != null) {
      return "a future cannot be saved. Wait for it in a job of another scope, and let that fire a"
          + " Signal.";
    } else if (javac.supertype(type, "java.util.stream.BaseStream") != null) {
      return "a stream cannot be saved. Collect it into a list first.";
    } else if (callee != null && SignatureCheck.isCoroutine(callee) && !isSaveable(callee)) {
      return callee.getSimpleName() + " is not @Saveable. Put @Saveable on it or on its class.";
    }
    return null;
  }

  private void warn(Tree tree, String message) {
    problems.add(Problem.warning(tree, message));
  }
}
