package dev.coyield.processor.save;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/**
 * Tells whether a call could choose another overload once a plain expression takes the place of a
 * lambda. A lambda cannot be passed as an {@code Object}, but its wrapper can:
 *
 * <pre>{@code
 * log.debug(() -> text());   calls   debug(Supplier<?>...)
 * log.debug(lambda0(self));  calls   debug(Object)
 * }</pre>
 */
final class Overloads {
  private static final Set<Tree.Kind> PASS_A_VALUE_ON =
      Set.of(
          Tree.Kind.PARENTHESIZED,
          Tree.Kind.CONDITIONAL_EXPRESSION,
          Tree.Kind.SWITCH_EXPRESSION,
          Tree.Kind.CASE,
          Tree.Kind.YIELD);

  private final Javac javac;
  private final Types types;

  Overloads(Javac javac) {
    this.javac = javac;
    this.types = javac.types();
  }

  /** The largest expression that the lambda is a possible value of. */
  static TreePath valueAround(TreePath lambda) {
    TreePath value = lambda;
    while (PASS_A_VALUE_ON.contains(value.getParentPath().getLeaf().getKind())) {
      value = value.getParentPath();
      if (value.getLeaf() instanceof YieldTree) {
        while (!(value.getLeaf() instanceof SwitchExpressionTree)) {
          value = value.getParentPath();
        }
      }
    }
    return value;
  }

  boolean dependOn(TreePath lambda) {
    TreePath argument = valueAround(lambda);
    TreePath call = argument.getParentPath();
    List<? extends Tree> arguments = List.of();
    if (call.getLeaf() instanceof MethodInvocationTree invocation) {
      arguments = invocation.getArguments();
    } else if (call.getLeaf() instanceof NewClassTree creation) {
      arguments = creation.getArguments();
    }
    int index = arguments.indexOf(argument.getLeaf());
    if (index < 0 || !(javac.element(call) instanceof ExecutableElement chosen)) {
      return false;
    }
    int count = arguments.size();
    return rivalsOf(chosen, call).stream()
        .filter(rival -> takes(rival, count))
        .filter(rival -> javac.types().isSubtype(javac.type(lambda), parameter(rival, index)))
        .filter(rival -> !types.isSameType(parameter(rival, index), parameter(chosen, index)))
        .anyMatch(rival -> !alwaysBeats(chosen, rival, count));
  }

  private List<ExecutableElement> rivalsOf(ExecutableElement chosen, TreePath call) {
    TypeElement declaring = Javac.classOf(chosen);
    if (!(call.getLeaf() instanceof MethodInvocationTree invocation)) {
      return ElementFilter.constructorsIn(declaring.getEnclosedElements());
    }
    List<TypeMirror> searched = new ArrayList<>(List.of(declaring.asType()));
    if (invocation.getMethodSelect() instanceof MemberSelectTree select) {
      searched.add(javac.type(new TreePath(new TreePath(call, select), select.getExpression())));
    } else {
      for (TreePath path = call; path != null; path = path.getParentPath()) {
        if (path.getLeaf() instanceof ClassTree
            && javac.element(path) instanceof TypeElement type) {
          searched.add(type.asType());
        }
      }
    }
    List<ExecutableElement> rivals = new ArrayList<>();
    for (TypeMirror each : searched) {
      if (types.asElement(types.erasure(each)) instanceof TypeElement type) {
        rivals.addAll(ElementFilter.methodsIn(javac.elements().getAllMembers(type)));
      }
    }
    rivals.removeIf(rival -> !rival.getSimpleName().equals(chosen.getSimpleName()));
    return rivals;
  }

  private static boolean takes(ExecutableElement method, int count) {
    int size = method.getParameters().size();
    return method.isVarArgs() ? count >= size - 1 : count == size;
  }

  /** Whether the chosen one applies in the same phase of resolution, and is more specific. */
  private boolean alwaysBeats(ExecutableElement chosen, ExecutableElement rival, int count) {
    return (!chosen.isVarArgs() || rival.isVarArgs())
        && IntStream.range(0, count)
            .allMatch(i -> types.isSubtype(parameter(chosen, i), parameter(rival, i)));
  }

  /** The erased type that an argument needs, if any variable arguments are spread. */
  private TypeMirror parameter(ExecutableElement method, int index) {
    int last = method.getParameters().size() - 1;
    TypeMirror type = types.erasure(method.getParameters().get(Math.min(index, last)).asType());
    return method.isVarArgs() && index >= last ? ((ArrayType) type).getComponentType() : type;
  }
}
