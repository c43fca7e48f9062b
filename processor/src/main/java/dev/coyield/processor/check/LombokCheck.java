package dev.coyield.processor.check;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.UserMember;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Finds coroutines that Lombok rewrites. It edits trees, but a machine is made from the text. */
public final class LombokCheck {
  private LombokCheck() {}

  /** An annotation on the method itself, which may have moved its whole body. */
  public static @Nullable Problem annotationOn(UserMember method) {
    if (!method.isCoroutine()) {
      return null;
    }
    for (AnnotationMirror mirror : method.element().getAnnotationMirrors()) {
      Problem problem = objection(mirror.getAnnotationType().asElement(), method::tree);
      if (problem != null) {
        return problem;
      }
    }
    return null;
  }

  private static @Nullable Problem objection(@Nullable Element annotation, Supplier<Tree> where) {
    String name = annotation instanceof TypeElement type ? type.getQualifiedName().toString() : "";
    return name.startsWith("lombok.") && !name.equals("lombok.Generated")
        ? Problem.error(
            where.get(),
            "Lombok's @"
                + name.substring(name.lastIndexOf('.') + 1)
                + " has no effect on or inside a coroutine or a block. Write what it stands for.")
        : null;
  }

  /** What only shows once the method's text has been analysed. */
  public static @Nullable Problem editOf(ScratchMethod method, Javac scratch, Javac user) {
    Element written = method.isBlock() ? null : scratch.element(method.path());
    if (written != null && Javac.isStatic(written) != Javac.isStatic(method.user().element())) {
      return Problem.error(
          method.user().tree(),
          "Another processor has made this coroutine static, as Lombok's @UtilityClass does. Write"
              + " static yourself.");
    }
    List<Problem> found = new ArrayList<>();
    method.forEachInMachine(
        path -> {
          if (path.getLeaf() instanceof AnnotationTree annotation) {
            Element type = scratch.element(new TreePath(path, annotation.getAnnotationType()));
            Optional.ofNullable(objection(type, () -> method.userTree(annotation, scratch, user)))
                .ifPresent(found::add);
          }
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
