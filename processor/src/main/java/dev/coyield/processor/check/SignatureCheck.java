package dev.coyield.processor.check;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.tree.CoroutineKind;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Checks what a coroutine's declaration says. */
public final class SignatureCheck {
  public static final String ANNOTATION = "dev.coyield.Coroutine";

  private SignatureCheck() {}

  public static boolean isCoroutine(Element method) {
    return method.getAnnotationMirrors().stream()
        .anyMatch(mirror -> Javac.isNamed(mirror.getAnnotationType().asElement(), ANNOTATION));
  }

  /** Why the method cannot be a coroutine, or null if it can. */
  public static @Nullable String objection(ExecutableElement method, TreePath path, Javac javac) {
    Set<Modifier> modifiers = method.getModifiers();
    if (Javac.isLocal(Javac.classOf(method))) {
      return "A coroutine cannot be declared in a local or anonymous class, nor in an enum"
          + " constant's body. Remove @Coroutine and return Co.routine(() -> { ... }), or move the"
          + " method to a top-level or member class.";
    } else if (isInImplicitClass(path, javac)) {
      return "A coroutine cannot be declared in a compact source file, whose class no other file"
          + " can name. Put a class declaration around the file's members.";
    } else if (modifiers.contains(Modifier.ABSTRACT)) {
      return "A coroutine needs a body. Remove @Coroutine here, and put it on the methods that"
          + " implement this one.";
    } else if (modifiers.contains(Modifier.NATIVE)) {
      return "A coroutine cannot be native. Give it a body, or remove @Coroutine.";
    } else if (modifiers.contains(Modifier.SYNCHRONIZED)) {
      return "A coroutine cannot be synchronized, because it cannot hold a lock while it is"
          + " suspended. Use synchronized blocks between its suspensions.";
    } else if (CoroutineKind.of(method.getReturnType()) == null) {
      return "A coroutine cannot return "
          + method.getReturnType()
          + ". Declare Routine<T> for the scheduler, or for a generator Iterator<T>, Iterable<T>,"
          + " Generator<T>, Stream<T>, a primitive stream or PrimitiveIterator, or AsyncGenerator<T>.";
    }
    return null;
  }

  /** The parser makes such a class up, so it has no end position in the source. */
  public static boolean isInImplicitClass(TreePath member, Javac javac) {
    TreePath topLevel = member;
    while (!(topLevel.getParentPath().getLeaf() instanceof CompilationUnitTree)) {
      topLevel = topLevel.getParentPath();
    }
    SourcePositions positions = javac.trees().getSourcePositions();
    CompilationUnitTree unit = member.getCompilationUnit();
    return positions.getEndPosition(unit, topLevel.getLeaf())
        < positions.getEndPosition(unit, member.getLeaf());
  }
}
