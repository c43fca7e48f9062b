package dev.coyield.processor.check;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.tree.CoroutineKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Checks that a marker suits the kind of coroutine whose own code it stands in. */
final class MarkerUse {
  private MarkerUse() {}

  /**
   * Returns an error's message, or null if the call is in order.
   *
   * @param element the type of the coroutine's result or elements, if it declares one
   */
  static @Nullable String objection(
      Marker marker, TreePath call, CoroutineKind kind, @Nullable TypeMirror element, Javac javac) {
    return switch (marker) {
      case DONE -> toDone(call, kind, element, javac);
      case YIELD ->
          kind.waits() || !((MethodInvocationTree) call.getLeaf()).getArguments().isEmpty()
              ? null
              : "A generator has to yield a value: write Co.yield(element). To wait for a frame,"
                  + " return a Routine.";
      case AWAIT ->
          kind.waits()
              ? null
              : "A generator has no scheduler, so it cannot await. Return a Routine or an"
                  + " AsyncGenerator, or use Co.yieldAll for another generator.";
      case YIELD_ALL -> toYieldAll(kind);
      case EMIT -> toEmit(kind);
      case EACH -> toEach(call, kind);
      default -> null;
    };
  }

  private static @Nullable String toDone(
      TreePath call, CoroutineKind kind, @Nullable TypeMirror element, Javac javac) {
    if (kind.returnsPlainly()) {
      return "A block needs no Co.done(). It returns as any lambda does: write return; or"
          + " return value;";
    } else if (!(withParentheses(call).getParentPath().getLeaf() instanceof ReturnTree)) {
      return "Co.done() has a meaning only as a whole return value. Write: return Co.done();";
    } else if (kind.hasResult()
        && element != null
        && !Javac.isNamed(javac.types().asElement(element), "java.lang.Void")) {
      return "This routine has a result of type " + element + ". Write: return Co.result(value);";
    }
    return null;
  }

  private static @Nullable String toYieldAll(CoroutineKind kind) {
    if (!kind.waits()) {
      return null;
    }
    return kind.hasResult()
        ? "Co.yieldAll belongs in a generator. In a routine, yield each element in a loop, or"
            + " wait for Routine.all(...)."
        : "Co.yieldAll belongs in a generator that does not wait. In an AsyncGenerator, call"
            + " Co.emit for each element in a loop.";
  }

  private static @Nullable String toEmit(CoroutineKind kind) {
    if (!kind.waits()) {
      return "Co.emit belongs in an AsyncGenerator. In this generator, write Co.yield(element).";
    }
    return kind.hasResult()
        ? "Co.emit belongs in a coroutine that returns AsyncGenerator<T>. A routine or a block has"
            + " one result; to pass more values on, use a Channel."
        : null;
  }

  private static @Nullable String toEach(TreePath call, CoroutineKind kind) {
    TreePath operand = withParentheses(call);
    if (!kind.waits()) {
      return "A generator has no scheduler, so it cannot loop over Co.each. Return an"
          + " AsyncGenerator, and hand its elements over with Co.emit.";
    }
    return operand.getParentPath().getLeaf() instanceof EnhancedForLoopTree
        ? null
        : "Co.each has a meaning only as the operand of a for-each. Write:"
            + " for (var element : Co.each(source)) { ... }";
  }

  private static TreePath withParentheses(TreePath expression) {
    TreePath parent = expression.getParentPath();
    return parent.getLeaf() instanceof ParenthesizedTree ? withParentheses(parent) : expression;
  }
}
