package dev.coyield.processor.check;

import com.sun.source.tree.VariableTree;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.UserMethod;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Finds coroutines that Lombok rewrites. It edits trees, but a machine is made from the text. */
public final class LombokCheck {
  private LombokCheck() {}

  /** An annotation on the method itself, which may have moved its whole body. */
  public static @Nullable Problem annotationOn(UserMethod method) {
    for (AnnotationMirror mirror : method.element().getAnnotationMirrors()) {
      TypeElement type = (TypeElement) mirror.getAnnotationType().asElement();
      String name = type.getQualifiedName().toString();
      if (name.startsWith("lombok.") && !name.equals("lombok.Generated")) {
        return Problem.error(
            method.tree(),
            "Lombok's @"
                + type.getSimpleName()
                + " has no effect on or inside a coroutine. Write what it stands for.");
      }
    }
    return null;
  }

  /** What only shows once the method's text has been analysed. */
  public static @Nullable Problem editOf(ScratchMethod method, Javac scratch, Javac user) {
    Element written = scratch.element(method.path());
    if (written != null && Javac.isStatic(written) != Javac.isStatic(method.user().element())) {
      return Problem.error(
          method.user().tree(),
          "Another processor has made this coroutine static, as Lombok's @UtilityClass does. Write"
              + " static yourself.");
    }
    List<Problem> found = new ArrayList<>();
    Javac.forEach(
        method.path(),
        path -> {
          Element local = path.getLeaf() instanceof VariableTree ? scratch.element(path) : null;
          if (local != null && local.asType().toString().equals("lombok.val")) {
            found.add(
                Problem.error(
                    method.userTree(path.getLeaf(), scratch, user),
                    "Lombok's val cannot be used in a coroutine. Write var."));
          }
        });
    return found.isEmpty() ? null : found.get(0);
  }
}
