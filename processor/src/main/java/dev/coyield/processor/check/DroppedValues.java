package dev.coyield.processor.check;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Finds something to wait for that is made and then forgotten. Each check gives a message or null.
 */
final class DroppedValues {
  private static final String AWAITABLE = "dev.coyield.Awaitable";
  private static final String ROUTINE = "dev.coyield.Routine";
  private static final String WAIT = "dev.coyield.Wait";

  /** Mockito's methods that give back a mock whose next call is only a pattern. */
  private static final Set<String> MOCKITO_PATTERNS = Set.of("verify", "when", "should", "given");

  private final Javac javac;

  DroppedValues(Javac javac) {
    this.javac = javac;
  }

  /** Checks the expression of a statement. */
  @Nullable String inStatement(TreePath expression) {
    TypeMirror type = javac.trees().getTypeMirror(expression);
    ExecutableElement maker = needsWaiting(type) ? makerOf(expression) : null;
    if (maker == null) {
      return null;
    } else if (is(type, ROUTINE)) {
      return "The routine that "
          + nameOf(maker)
          + " returns is dropped, so it never runs. Start it with a scheduler, or wait for it"
          + " with Co.yield or Co.await.";
    }
    return is(type, WAIT)
        ? "The wait that "
            + nameOf(maker)
            + " returns is dropped, so nothing waits. Pass it to Co.yield in a routine."
        : "What "
            + nameOf(maker)
            + " returns is dropped, and it does nothing until it is awaited. Pass it to Co.await"
            + " in a routine.";
  }

  /** A job runs, and a signal is fired, whether or not anybody waits. */
  private boolean needsWaiting(@Nullable TypeMirror type) {
    return is(type, AWAITABLE) && !is(type, "dev.coyield.Job") && !is(type, "dev.coyield.Signal");
  }

  /** Checks a lambda or a method reference, which drops its value to fit a void method. */
  @Nullable String inFunction(TreePath function) {
    TreePath call =
        function.getLeaf() instanceof LambdaExpressionTree lambda
            ? new TreePath(function, lambda.getBody())
            : function;
    TypeMirror result = resultOf(call);
    ExecutableElement maker = needsWaiting(result) && !is(result, WAIT) ? makerOf(call) : null;
    TypeMirror target = javac.trees().getTypeMirror(function);
    ExecutableType implemented = maker == null || target == null ? null : javac.functionOf(target);
    if (maker == null
        || implemented == null
        || implemented.getReturnType().getKind() != TypeKind.VOID
        || isOnlyTested(maker, javac.erasedClass(javac.type(function)))) {
      return null;
    }
    return is(result, ROUTINE)
        ? "The routine that "
            + nameOf(maker)
            + " returns is dropped to fit a void method, so it never runs. Start it in a lambda:"
            + " () -> scheduler.start(...)."
        : "What "
            + nameOf(maker)
            + " returns is dropped to fit a void method, and it does nothing until it is awaited."
            + " Pass it to Co.await in a routine.";
  }

  /**
   * Every statement of the compilation comes here, so the JDK's classes are turned away at once.
   */
  private boolean is(@Nullable TypeMirror type, String name) {
    boolean isOfJdk =
        type != null
            && type.getKind() == TypeKind.DECLARED
            && ((TypeElement) javac.types().asElement(type))
                .getQualifiedName()
                .toString()
                .startsWith("java.");
    return !isOfJdk && javac.supertype(type, name) != null;
  }

  @Nullable TypeMirror resultOf(TreePath call) {
    if (!(call.getLeaf() instanceof MemberReferenceTree reference)) {
      return javac.trees().getTypeMirror(call);
    }
    if (!(javac.element(call) instanceof ExecutableElement method)) {
      return null;
    }
    DeclaredType receiver =
        method.getReturnType().getKind() == TypeKind.TYPEVAR
            ? javac.supertype(
                javac.trees().getTypeMirror(new TreePath(call, reference.getQualifierExpression())),
                Javac.classOf(method).getQualifiedName().toString())
            : null;
    return receiver == null
        ? method.getReturnType()
        : ((ExecutableType) javac.types().asMemberOf(receiver, method)).getReturnType();
  }

  /** The method or constructor that makes the value, or null if it is not made here. */
  private @Nullable ExecutableElement makerOf(TreePath call) {
    if (!(javac.element(call) instanceof ExecutableElement method) || isMockitoPattern(call)) {
      return null;
    }
    if (call.getLeaf() instanceof MethodInvocationTree invocation
        && !javac.packageOf(method).startsWith("org.mockito")) {
      for (int i = 0; i < method.getParameters().size(); i++) {
        if (handsBack(method, i)) {
          TreePath argument = TreeWalk.unwrap(new TreePath(call, invocation.getArguments().get(i)));
          boolean isMade =
              argument.getLeaf() instanceof MethodInvocationTree
                  || argument.getLeaf() instanceof NewClassTree;
          return isMade ? makerOf(argument) : null;
        }
      }
    }
    return passesOn(method) ? null : method;
  }

  /** Whether a generic method has the shape of {@code requireNonNull} in this parameter. */
  private boolean handsBack(ExecutableElement method, int index) {
    TypeMirror result = method.getReturnType();
    return result.getKind() == TypeKind.TYPEVAR
        && method.getTypeParameters().contains(javac.types().asElement(result))
        && javac.types().isSameType(method.getParameters().get(index).asType(), result);
  }

  /** A collection's put or remove, a null check or an await gives what was made elsewhere. */
  private boolean passesOn(ExecutableElement method) {
    TypeMirror result = method.getReturnType();
    if (result.getKind() != TypeKind.TYPEVAR) {
      return false;
    }
    TypeElement declaring = Javac.classOf(method);
    if (javac.elements().isFunctionalInterface(declaring)) {
      return false;
    }
    String home = javac.packageOf(method);
    return home.startsWith("java.util")
        || home.equals("com.badlogic.gdx.utils")
        || Javac.isNamed(declaring, "dev.coyield.Co")
        || Stream.of("java.lang.Iterable", "java.util.Iterator", "java.util.Map")
            .anyMatch(name -> javac.supertype(declaring.asType(), name) != null)
        || method.getParameters().stream()
            .anyMatch(parameter -> javac.types().isSameType(parameter.asType(), result));
  }

  /**
   * Whether the receiver is something like {@code verify(door)} or {@code doThrow(e).when(door)}.
   */
  private boolean isMockitoPattern(TreePath call) {
    Tree receiver = null;
    if (call.getLeaf() instanceof MemberReferenceTree reference) {
      receiver = reference.getQualifierExpression();
    } else if (call.getLeaf() instanceof MethodInvocationTree invocation
        && invocation.getMethodSelect() instanceof MemberSelectTree select) {
      receiver = select.getExpression();
    }
    if (receiver == null) {
      return false;
    }
    TreePath source = TreeWalk.unwrap(new TreePath(call, receiver));
    if (source.getLeaf() instanceof TypeCastTree cast) {
      source = TreeWalk.unwrap(new TreePath(source, cast.getExpression()));
    }
    return javac.element(source) instanceof ExecutableElement method
        && javac.packageOf(method).startsWith("org.mockito")
        && MOCKITO_PATTERNS.contains(method.getSimpleName().toString());
  }

  /**
   * Whether the function is a pattern for a mock's static method, or a test that a factory such as
   * {@code Routine.race} refuses its arguments. A coroutine cannot: its call runs none of its code.
   */
  private boolean isOnlyTested(ExecutableElement maker, @Nullable TypeElement function) {
    String home = function == null ? "" : javac.packageOf(function);
    return home.startsWith("org.mockito")
        || ((home.startsWith("org.junit") || home.startsWith("org.assertj"))
            && !SignatureCheck.isCoroutine(maker));
  }

  private static String nameOf(ExecutableElement maker) {
    return maker.getKind() == ElementKind.CONSTRUCTOR ? "new" : maker.getSimpleName().toString();
  }
}
