package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.check.SaveableCheck;
import dev.coyield.processor.check.SignatureCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds the places at which a script gives away a value that it made. It follows the value through
 * other locals, the lambdas that capture it, its views, and the file's own coroutines.
 *
 * <pre>{@code
 * Collections.sort(bag);                    kept: a static method of the JDK
 * Co.yield(Wait.until(bag::isEmpty));       kept: coyield
 * List<String> same = bag; show(same);      given away, at show(same)
 * }</pre>
 */
final class Escapes {
  private static final Set<String> COYIELD = Set.of("dev.coyield", "dev.coyield.test");
  private static final Set<String> DELIVERIES = Set.of("fire", "offer", "send", "emit");

  /** The static methods of the JDK whose result holds on to an argument. */
  private static final Pattern WRAPPING =
      Pattern.compile(
          "(requireNonNull|unmodifiable|synchronized|checked|singleton).*"
              + "|asList|of|ofNullable|entry|nCopies|wrap");

  /** The methods of the made classes whose result goes on to show, or to change, the receiver. */
  private static final Pattern VIEWING =
      Pattern.compile(
          "(descending|head|tail|sequenced).*|.*([kK]eySet|[iI]terator)"
              + "|values|entrySet|subList|subSet|subMap|reversed");

  /** How the value is held. The JDK may be given a view, as in {@code addAll(map.values())}. */
  private record Held(int depth, boolean isView) {
    Held asView() {
      return new Held(1, true);
    }
  }

  private record Visit(Element variable, Held held) {}

  private final ScratchMethod script;
  private final Javac javac;

  /** For each method, the uses of each of its variables. */
  private final Map<Tree, Map<Element, List<TreePath>>> uses = new HashMap<>();

  Escapes(ScratchMethod script, Javac javac) {
    this.script = script;
    this.javac = javac;
  }

  /** The calls, assignments and so on by which the value of a method's variable gets away. */
  List<TreePath> of(Element variable, int depth, TreePath method) {
    Search search = new Search(method, new HashSet<>(), false);
    search.follow(variable, new Held(depth, false));
    return search.found;
  }

  List<TreePath> usesOf(Element variable, TreePath method) {
    return uses.computeIfAbsent(
            method.getLeaf(),
            key -> {
              Map<Element, List<TreePath>> all = new HashMap<>();
              TreeWalk.forEach(
                  method,
                  path -> {
                    Element local = Locals.at(path, javac);
                    if (local != null) {
                      all.computeIfAbsent(local, each -> new ArrayList<>()).add(path);
                    }
                  });
              return all;
            })
        .getOrDefault(variable, List.of());
  }

  private final class Search {
    final List<TreePath> found = new ArrayList<>();
    private final TreePath method;
    private final Set<Visit> followed;
    private final boolean isOfACallee;

    Search(TreePath method, Set<Visit> followed, boolean isOfACallee) {
      this.isOfACallee = isOfACallee;
      this.method = method;
      this.followed = followed;
    }

    void follow(@Nullable Element variable, Held held) {
      if (variable == null || !followed.add(new Visit(variable, held))) {
        return;
      }
      for (TreePath use : usesOf(variable, method)) {
        flow(use, held);
        for (TreePath path = use; path.getLeaf() != method.getLeaf(); path = path.getParentPath()) {
          if (path.getLeaf() instanceof LambdaExpressionTree
              && Locals.freeIn(path, javac).contains(variable)) {
            flow(path, new Held(1, false));
          }
        }
      }
    }

    /** Follows an expression that gives the value into the code around it. */
    private void flow(TreePath value, Held held) {
      Tree tree = value.getLeaf();
      TreePath around = value.getParentPath();
      Tree parent = around.getLeaf();
      switch (parent.getKind()) {
        case PARENTHESIZED, TYPE_CAST, MEMBER_REFERENCE -> flow(around, held);
        case CONDITIONAL_EXPRESSION -> {
          if (tree != ((ConditionalExpressionTree) parent).getCondition()) {
            flow(around, held);
          }
        }
        case YIELD, CASE -> flow(switchAround(around), held);
        case VARIABLE -> follow(javac.element(around), held);
        case ASSIGNMENT -> assign(around, (AssignmentTree) parent, held, tree);
        case INSTANCE_OF -> {
          if (((InstanceOfTree) parent).getPattern() != null) {
            bind(new TreePath(around, ((InstanceOfTree) parent).getPattern()), held);
          }
        }
        case SWITCH, SWITCH_EXPRESSION -> match(around, held);
        case ARRAY_ACCESS -> {
          if (held.depth() > 1 && tree == ((ArrayAccessTree) parent).getExpression()) {
            flow(around, new Held(held.depth() - 1, false));
          }
        }
        case ENHANCED_FOR_LOOP -> {
          if (held.depth() > 1) {
            Tree row = ((EnhancedForLoopTree) parent).getVariable();
            follow(javac.element(new TreePath(around, row)), new Held(held.depth() - 1, false));
          }
        }
        case MEMBER_SELECT -> receive(around, held);
        case METHOD_INVOCATION ->
            pass(value, ((MethodInvocationTree) parent).getArguments().indexOf(tree), held);
        case NEW_CLASS -> pass(value, ((NewClassTree) parent).getArguments().indexOf(tree), held);
        case NEW_ARRAY -> found.add(around);
        case RETURN, LAMBDA_EXPRESSION -> giveBack(around);
        default -> {}
      }
    }

    private void assign(TreePath path, AssignmentTree tree, Held held, Tree value) {
      Element local = Locals.at(TreeWalk.unwrap(new TreePath(path, tree.getVariable())), javac);
      if (local == null && Wording.withoutScratch(path) == path) {
        if (value == tree.getExpression()) {
          found.add(path);
        }
        return;
      }
      if (local == null) { // A generator hands it to its consumer.
        found.add(path);
      }
      follow(local, held);
      flow(path, held);
    }

    private void match(TreePath choice, Held held) {
      for (TreePath arm : TreeWalk.children(choice)) {
        if (arm.getLeaf() instanceof CaseTree) {
          TreeWalk.children(arm).stream()
              .filter(part -> part.getLeaf().getKind().name().contains("PATTERN"))
              .forEach(pattern -> bind(pattern, held));
        }
      }
    }

    private void bind(TreePath pattern, Held held) {
      TreeWalk.forEach(
          pattern,
          path -> {
            if (path.getLeaf() instanceof VariableTree) {
              follow(javac.element(path), held);
            }
          });
    }

    private void receive(TreePath select, Held held) {
      TreePath call = select.getParentPath();
      if (javac.element(select) instanceof ExecutableElement callee) {
        if (Javac.isNamed(javac.erasedClass(javac.type(call)), "java.lang.StringBuilder")
            && Javac.isNamed(callee.getEnclosingElement(), "java.lang.StringBuilder")) {
          flow(call, held);
        } else if (callee.getSimpleName().contentEquals("listen")) {
          flow(call, held);
        } else if (VIEWING.matcher(callee.getSimpleName()).matches()) {
          flow(call, held.asView());
        }
      }
    }

    /** What a lambda returns goes to whoever calls it. */
    private void giveBack(TreePath exit) {
      TreePath path = exit;
      while (!(path.getLeaf() instanceof LambdaExpressionTree
          || path.getLeaf() instanceof MethodTree)) {
        path = path.getParentPath();
      }
      if (path.getLeaf() instanceof LambdaExpressionTree && path.getLeaf() != method.getLeaf()) {
        ExecutableType function = javac.functionOf(javac.type(path));
        if (function == null || function.getReturnType().getKind() != TypeKind.VOID) {
          found.add(exit);
        }
      }
    }

    private void pass(TreePath value, int index, Held held) {
      TreePath call = value.getParentPath();
      if (index < 0 || !(javac.element(call) instanceof ExecutableElement callee)) {
        return;
      }
      String home = javac.packageOf(callee);
      boolean isOfTheJdk = home.startsWith("java.") || home.startsWith("javax.");
      boolean keeps;
      if (COYIELD.contains(home)) {
        String name = callee.getSimpleName().toString();
        keeps = !DELIVERIES.contains(name) && !(isOfACallee && name.equals("result"));
      } else if (isOfTheJdk && Javac.isStatic(callee)) {
        keeps = true;
        if (WRAPPING.matcher(callee.getSimpleName()).matches() && !copiesAnArray(callee)) {
          flow(
              call, callee.getSimpleName().toString().startsWith("require") ? held : held.asView());
        }
      } else if (isOfTheJdk) {
        keeps = held.isView() || isCopyConstructor(callee, index, held);
      } else {
        keeps = isKeptBy(callee, value, index, held);
      }
      if (!keeps) {
        found.add(call);
      }
    }

    private boolean copiesAnArray(ExecutableElement callee) {
      return callee.isVarArgs() && callee.getSimpleName().contentEquals("of");
    }

    private boolean isCopyConstructor(ExecutableElement callee, int index, Held held) {
      return callee.getKind() == ElementKind.CONSTRUCTOR
          && MadeValues.isMadeClass(Javac.classOf(callee))
          && held.depth() == 1
          && !Javac.isNamed(
              javac.erasedClass(callee.getParameters().get(index).asType()),
              "java.util.Comparator");
    }

    /** A parameter that this search has met before has had its say, so recursion ends. */
    private boolean isKeptBy(ExecutableElement callee, TreePath value, int index, Held held) {
      boolean isFixed = Javac.isStatic(callee) || Javac.isPrivate(callee);
      TreePath path =
          isFixed && isInThisFile(callee) && isSaveable(callee)
              ? javac.trees().getPath(callee)
              : null;
      if (path == null) {
        return false;
      }
      int last = callee.getParameters().size() - 1;
      Element parameter = callee.getParameters().get(Math.min(index, last));
      boolean becomesARow =
          callee.isVarArgs()
              && index >= last
              && !javac
                  .types()
                  .isAssignable(javac.type(value), javac.types().erasure(parameter.asType()));
      Search inner = new Search(path, isOfACallee ? followed : new HashSet<>(), true);
      inner.follow(parameter, becomesARow ? new Held(held.depth() + 1, false) : held);
      return inner.found.isEmpty();
    }
  }

  private boolean isInThisFile(ExecutableElement method) {
    CompilationUnitTree file = script.user().unit();
    TypeElement type = Javac.topLevel(Javac.classOf(method));
    return javac.inSamePackage(type, script.host(javac))
        && file.getTypeDecls().stream()
            .anyMatch(
                each ->
                    each instanceof ClassTree declared
                        && declared.getSimpleName().toString().equals(Locals.nameOf(type)));
  }

  /** A stub has no annotations, so this asks each real method that the callee could be. */
  private boolean isSaveable(ExecutableElement callee) {
    List<ExecutableElement> namesakes =
        ElementFilter.methodsIn(script.realMembers().apply(javac.nameOf(Javac.classOf(callee))))
            .stream()
            .filter(each -> Locals.nameOf(each).equals(Locals.nameOf(callee)))
            .filter(each -> parametersOf(each).equals(parametersOf(callee)))
            .toList();
    return !namesakes.isEmpty()
        && namesakes.stream()
            .allMatch(each -> SignatureCheck.isCoroutine(each) && SaveableCheck.isSaveable(each));
  }

  private static List<TypeKind> parametersOf(ExecutableElement method) {
    return method.getParameters().stream().map(each -> each.asType().getKind()).toList();
  }

  private static TreePath switchAround(TreePath inner) {
    TreePath path = inner;
    while (!(path.getLeaf() instanceof SwitchExpressionTree)) {
      path = requireNonNull(path.getParentPath());
    }
    return path;
  }
}
