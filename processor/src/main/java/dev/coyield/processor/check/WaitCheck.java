package dev.coyield.processor.check;

import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Constants;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Checks that what a routine yields can be waited for. */
final class WaitCheck {
  private static final List<String> WAITS =
      List.of(
          "dev.coyield.Awaitable", "java.util.concurrent.CompletionStage", "java.util.Iterator");

  private final Javac javac;

  WaitCheck(Javac javac) {
    this.javac = javac;
  }

  /** Returns a message, or null if the operand is in order. */
  @Nullable String check(TreePath operand) {
    TypeMirror type = javac.trees().getTypeMirror(operand);
    if (givesAPermit(type)) {
      return "Co.yield drops the permit, so nothing can give it back. Write try (var permit = Co.await(...)) { ... }.";
    }
    if (type == null
        || mayBeAWait(type)
        || TreeWalk.branches(operand).stream().allMatch(this::isMeant)) {
      return null;
    }
    return "A value of type "
        + type
        + " is nothing to wait for, so this waits one frame. "
        + adviceFor(type);
  }

  private boolean givesAPermit(@Nullable TypeMirror type) {
    DeclaredType awaitable = javac.supertype(type, "dev.coyield.Awaitable");
    return awaitable != null
        && awaitable.getTypeArguments().stream()
            .anyMatch(result -> javac.supertype(result, "dev.coyield.Permits.Permit") != null);
  }

  private boolean isMeant(TreePath value) {
    TypeMirror type = javac.trees().getTypeMirror(value);
    return type == null
        || mayBeAWait(type)
        || Objects.equals(new Constants(javac).valueOf(value), 0);
  }

  private boolean mayBeAWait(TypeMirror type) {
    if (Javac.isCapture(type)) {
      return mayBeAWait(((TypeVariable) type).getUpperBound());
    }
    return switch (type.getKind()) {
      case NULL, ERROR, TYPEVAR -> true;
      default ->
          (type.getKind() == TypeKind.DECLARED
                  && Stream.of("java.lang.Object", "java.lang.Void")
                      .anyMatch(name -> Javac.isNamed(javac.types().asElement(type), name)))
              || WAITS.stream().anyMatch(name -> javac.supertype(type, name) != null);
    };
  }

  private String adviceFor(TypeMirror type) {
    if (javac.supertype(type, "java.util.function.BooleanSupplier") != null) {
      return "Write Co.yield(Wait.until(...)) for a condition.";
    } else if (type.getKind() == TypeKind.ARRAY
        || javac.supertype(type, "java.lang.Iterable") != null) {
      return "Wait for several routines with Routine.all(...), or yield each in a loop.";
    }
    return "Write Co.yield() for that, or use Wait.seconds(...) or Wait.frames(...).";
  }
}
