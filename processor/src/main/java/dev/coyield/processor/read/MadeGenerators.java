package dev.coyield.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.check.Erasures;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.check.OwnIterators;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.tree.CoroutineKind;
import java.util.IdentityHashMap;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds the for-each loops that make a generator, which they then have to close. */
final class MadeGenerators {
  /** Whether a loop makes a generator. */
  enum Verdict {
    NEVER,
    /**
     * Its source may be a coroutine's {@code Iterable}, or have a coroutine as {@code iterator()}.
     */
    PERHAPS,
    /** Its source is a call of a coroutine that returns a {@code Generator}. */
    ALWAYS
  }

  private final Body body;
  private final Javac javac;
  private final boolean walksCopies;
  private final IdentityHashMap<Tree, Verdict> verdicts = new IdentityHashMap<>();

  /** In a saveable coroutine, a loop that suspends {@code walksCopies} of collections. */
  MadeGenerators(Body body, boolean walksCopies) {
    this.body = body;
    this.javac = body.javac();
    this.walksCopies = walksCopies;
  }

  /** Whether a jump that leaves the statement may run clean-up, as one that leaves a try may. */
  boolean closes(TreePath statement) {
    if (!(statement.getLeaf() instanceof EnhancedForLoopTree)) {
      return false;
    }
    TreePath each = eachCall(statement);
    return each == null ? of(statement) != Verdict.NEVER : !isOverAChannel(each);
  }

  /** The call of {@code Co.each} that a for-each has as its operand, or null. */
  @Nullable TreePath eachCall(TreePath loop) {
    TreePath source = TreeWalk.unwrap(sourceOf(loop));
    return Marker.at(source, javac) == Marker.EACH ? source : null;
  }

  private boolean isOverAChannel(TreePath each) {
    ExecutableElement overload = (ExecutableElement) requireNonNull(javac.element(each));
    return javac.supertype(overload.getParameters().get(0).asType(), "dev.coyield.Channel") != null;
  }

  Verdict of(TreePath loop) {
    return verdicts.computeIfAbsent(loop.getLeaf(), key -> decide(loop));
  }

  private Verdict decide(TreePath loop) {
    TreePath source = sourceOf(loop);
    TypeMirror type = javac.type(source);
    if (body.isInClosure(loop) || javac.supertype(type, "java.lang.Iterable") == null) {
      return Verdict.NEVER;
    }
    boolean isCollection = javac.supertype(type, "java.util.Collection") != null;
    Verdict verdict;
    if (javac.supertype(type, "dev.coyield.Generator") != null) {
      boolean isNew = TreeWalk.branches(source).stream().allMatch(this::callsACoroutine);
      verdict = isNew ? Verdict.ALWAYS : Verdict.NEVER;
    } else {
      boolean isCopied =
          walksCopies
              && isCollection
              && body.suspends(((EnhancedForLoopTree) loop.getLeaf()).getStatement());
      verdict = !isCopied && mayHaveACoroutineAsIterator(type) ? Verdict.PERHAPS : Verdict.NEVER;
    }
    if (verdict == Verdict.NEVER || !WideOperands.waitFor(loop, body)) {
      return verdict;
    } else if (isCollection) {
      return Verdict.NEVER;
    }
    throw new Unsupported(
        loop.getLeaf(),
        "This loop has to close the generator that it makes, and javac 17 cannot compile that in a"
            + " switch which follows a long or double operand. Assign the switch to a variable first.");
  }

  private static TreePath sourceOf(TreePath loop) {
    return new TreePath(loop, ((EnhancedForLoopTree) loop.getLeaf()).getExpression());
  }

  private boolean callsACoroutine(TreePath value) {
    return value.getLeaf() instanceof MethodInvocationTree
        && javac.element(value) instanceof ExecutableElement method
        && isCoroutine(method);
  }

  /**
   * Most loops walk a list or one of the JDK's classes, which come with their own iterators. Those
   * loops stay free of a {@code try}.
   */
  private boolean mayHaveACoroutineAsIterator(TypeMirror type) {
    TypeElement declared = javac.erasedClass(type);
    if (declared == null) {
      return true;
    } else if (OwnIterators.isTakenOnTrust(type, javac)) {
      return false;
    }
    List<ExecutableElement> methods =
        ElementFilter.methodsIn(javac.elements().getAllMembers(declared)).stream()
            .filter(OwnIterators::isIteratorMethod)
            .toList();
    boolean isSettled =
        declared.getModifiers().contains(Modifier.FINAL)
            || methods.stream().anyMatch(each -> each.getModifiers().contains(Modifier.FINAL));
    return isSettled
        ? methods.stream().anyMatch(this::isCoroutine)
        : methods.stream().allMatch(each -> CoroutineKind.of(each.getReturnType()) != null);
  }

  /** A stub has no annotations, so this asks the user's compiler. */
  private boolean isCoroutine(ExecutableElement stub) {
    TypeElement declaring = Javac.classOf(stub);
    return !Javac.isLocal(declaring)
        && ElementFilter.methodsIn(body.method().realMembers().apply(javac.nameOf(declaring)))
            .stream()
            .anyMatch(
                real ->
                    real.getSimpleName().contentEquals(stub.getSimpleName())
                        && Erasures.ofParameters(real).equals(Erasures.ofParameters(stub))
                        && SignatureCheck.isCoroutine(real));
  }
}
