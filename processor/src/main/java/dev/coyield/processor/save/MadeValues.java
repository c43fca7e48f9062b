package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.check.Marker;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Finds the variables whose values the script has made, so that a snapshot holds their contents.
 * Each has a depth, which says how many levels of it are made.
 *
 * <pre>{@code
 * List<String> bag = new ArrayList<>();     1
 * int[][] grid = new int[3][3];             2
 * List<String> names = world.names();       not made
 * }</pre>
 */
final class MadeValues {
  private static final Set<String> CLASSES =
      Set.of(
          "dev.coyield.Channel",
          "dev.coyield.Permits",
          "dev.coyield.Signal",
          "java.lang.StringBuilder",
          "java.util.ArrayDeque",
          "java.util.ArrayList",
          "java.util.HashMap",
          "java.util.HashSet",
          "java.util.LinkedHashMap",
          "java.util.LinkedHashSet",
          "java.util.LinkedList",
          "java.util.TreeMap",
          "java.util.TreeSet");

  /** The depth of null, which goes with any other. */
  private static final int ANY = Integer.MAX_VALUE;

  private final Body body;
  private final Javac javac;
  private final Map<Element, TreePath> declarations = new LinkedHashMap<>();
  private final Map<Element, Integer> depths = new HashMap<>();

  MadeValues(Body body) {
    this.body = body;
    this.javac = body.javac();
    TreePath method = body.method().path();
    if (method.getLeaf() instanceof MethodTree tree
        && javac.element(method) instanceof ExecutableElement element
        && element.isVarArgs()) {
      TreePath last =
          new TreePath(method, tree.getParameters().get(tree.getParameters().size() - 1));
      declare(last, 1);
    }
    body.method()
        .walk(
            path -> {
              if (path.getLeaf() instanceof VariableTree tree) {
                declare(path, firstDepthOf(path, tree));
              }
              return !(path.getLeaf() instanceof LambdaExpressionTree);
            });
    TreeWalk.forEach(
        method,
        path -> {
          if (path.getLeaf() instanceof AssignmentTree tree) {
            assign(path, tree);
          }
        });
    depths.values().removeIf(depth -> depth == 0 || depth == ANY);
    declarations.keySet().retainAll(depths.keySet());
  }

  private void declare(TreePath path, int depth) {
    Element variable = requireNonNull(javac.element(path));
    declarations.put(variable, path);
    depths.put(variable, depth);
  }

  private int firstDepthOf(TreePath path, VariableTree tree) {
    if (tree.getInitializer() != null) {
      return depthOf(new TreePath(path, tree.getInitializer()));
    }
    boolean startsEmpty =
        requireNonNull(javac.element(path)).getKind() == ElementKind.LOCAL_VARIABLE
            && !(path.getParentPath().getLeaf() instanceof EnhancedForLoopTree);
    return startsEmpty ? ANY : 0;
  }

  /** A row that is replaced by somebody else's is not made, and so neither are the others. */
  private void assign(TreePath path, AssignmentTree tree) {
    TreePath place = TreeWalk.unwrap(new TreePath(path, tree.getVariable()));
    int level = 0;
    while (place.getLeaf() instanceof ArrayAccessTree access) {
      place = TreeWalk.unwrap(new TreePath(place, access.getExpression()));
      level++;
    }
    Element variable = Locals.at(place, javac);
    int value = depthOf(new TreePath(path, tree.getExpression()));
    if (variable != null && depths.containsKey(variable) && value != ANY) {
      depths.merge(variable, level + value, Math::min);
    }
  }

  /** The variables whose values are made, in the order of their declarations. */
  Map<Element, TreePath> variables() {
    return declarations;
  }

  /** Zero if the variable's value is not made. */
  int depthOf(Element variable) {
    return depths.getOrDefault(variable, 0);
  }

  /** The depth of an operand, or of the array of a for-each, which no variable holds. */
  int depthOfUnnamed(TreePath value) {
    int depth = depthOf(value);
    return isValuesOfAnEnum(TreeWalk.unwrap(value)) ? 1 : depth == ANY ? 0 : depth;
  }

  private int depthOf(TreePath value) {
    return TreeWalk.branches(value).stream().mapToInt(this::depthOfBranch).min().orElse(ANY);
  }

  private int depthOfBranch(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree.getKind() == Tree.Kind.NULL_LITERAL) {
      return ANY;
    } else if (tree instanceof TypeCastTree cast) {
      return depthOf(new TreePath(path, cast.getExpression()));
    } else if (tree instanceof NewArrayTree array) {
      return array.getInitializers() == null ? array.getDimensions().size() : 1 + rows(path, array);
    } else if (tree instanceof NewClassTree) {
      return isMadeClass(javac.erasedClass(javac.type(path))) ? 1 : 0;
    } else if (Marker.at(path, javac) == Marker.AWAIT) {
      List<TreePath> awaited = TreeWalk.branches(Marker.operandOf(path));
      return awaited.stream().allMatch(this::isAll) ? 1 : 0;
    }
    return calls(path, "dev.coyield.Signal", "listen") ? 1 : 0;
  }

  private boolean isAll(TreePath path) {
    if (calls(path, "dev.coyield.Routine", "timeout")) {
      Tree work = ((MethodInvocationTree) path.getLeaf()).getArguments().get(1);
      return isAll(TreeWalk.unwrap(new TreePath(path, work)));
    }
    return calls(path, "dev.coyield.Routine", "all");
  }

  private int rows(TreePath path, NewArrayTree array) {
    return array.getInitializers().stream()
        .map(each -> new TreePath(path, each))
        .mapToInt(each -> each.getLeaf() instanceof NewArrayTree ? depthOfBranch(each) : 0)
        .min()
        .orElse(0);
  }

  static boolean isMadeClass(@Nullable TypeElement type) {
    return type != null && CLASSES.contains(type.getQualifiedName().toString());
  }

  private boolean isValuesOfAnEnum(TreePath path) {
    return path.getLeaf() instanceof MethodInvocationTree call
        && call.getArguments().isEmpty()
        && javac.element(path) instanceof ExecutableElement method
        && method.getSimpleName().contentEquals("values")
        && Javac.classOf(method).getKind() == ElementKind.ENUM;
  }

  private boolean calls(TreePath path, String className, String methodName) {
    return path.getLeaf() instanceof MethodInvocationTree
        && javac.element(path) instanceof ExecutableElement method
        && method.getSimpleName().contentEquals(methodName)
        && Javac.isNamed(method.getEnclosingElement(), className);
  }

  /** The made variables that are in scope at a point. */
  List<Element> inScopeAt(Tree point) {
    int site = body.end(point);
    return declarations.entrySet().stream()
        .filter(each -> body.end(each.getValue().getLeaf()) < site)
        .filter(each -> site <= body.end(scopeOf(each.getValue())))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Tree scopeOf(TreePath declaration) {
    TreePath parent = declaration.getParentPath();
    return (parent.getLeaf() instanceof CaseTree ? parent.getParentPath() : parent).getLeaf();
  }
}
