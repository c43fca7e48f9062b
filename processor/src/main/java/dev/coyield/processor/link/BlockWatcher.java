package dev.coyield.processor.link;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Providers;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Learns the {@link CompiledFacts} of one top-level class from javac's trees.
 *
 * <p>Without {@code -g}, a class file does not say which variable a lambda's parameter is. But
 * javac rewrites its trees in place, so just before it writes a class, the call that had the lambda
 * has an {@code invokedynamic} whose arguments are the variables, by name. Only this class relies
 * on that habit. If it changes, each block is refused on its line.
 */
public final class BlockWatcher {
  private final Javac javac;
  private final CompilationUnitTree unit;
  private final CompiledFacts facts;
  private final Map<TypeElement, ClassTree> classes = new HashMap<>();

  /** The lambdas and method references of each class, the outer before the inner. */
  private final Map<TypeElement, List<Closure>> closures = new HashMap<>();

  private final Map<TypeElement, List<Block>> blocks = new HashMap<>();

  /** Where the code of a lambda or a method reference lies in the file. */
  private record Closure(Tree tree, long start, long end) {}

  private record Block(
      int position,
      MethodInvocationTree call,
      Tree lambda,
      Set<String> constants,
      CallOrder.@Nullable Slot slot) {}

  /** Takes a class that javac has analysed, and not yet rewritten. */
  public BlockWatcher(TreePath topLevel, Javac javac, CompiledFacts facts) {
    this.javac = javac;
    this.unit = topLevel.getCompilationUnit();
    this.facts = facts;
    Map<TypeElement, CallOrder> orders = new HashMap<>();
    TreeWalk.forEach(
        topLevel,
        path -> {
          Tree tree = path.getLeaf();
          if (tree instanceof ClassTree type
              && javac.element(path) instanceof TypeElement element) {
            classes.put(element, type);
            facts.classNames().put((int) end(tree) - 1, nameOf(element));
            orders.put(element, new CallOrder(path, javac));
          } else if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
            noteClosure(path, orders);
          } else if (Blocks.takesABlock(path, javac)
              && Blocks.isLaunch((MethodInvocationTree) tree)) {
            noteScope(path);
          }
        });
  }

  private void noteClosure(TreePath path, Map<TypeElement, CallOrder> orders) {
    TypeElement host = javac.classAround(path);
    Tree tree = path.getLeaf();
    Tree code = tree instanceof LambdaExpressionTree lambda ? lambda.getBody() : tree;
    closures
        .computeIfAbsent(host, key -> new ArrayList<>())
        .add(new Closure(tree, start(code), end(code)));
    if (Blocks.isBlock(path, javac)) {
      MethodInvocationTree call =
          (MethodInvocationTree) requireNonNull(Blocks.callAround(path)).getLeaf();
      blocks
          .computeIfAbsent(host, key -> new ArrayList<>())
          .add(
              new Block(
                  (int) start(tree),
                  call,
                  tree,
                  constantsIn(path),
                  requireNonNull(orders.get(host)).slotOf(call)));
    }
  }

  private Set<String> constantsIn(TreePath lambda) {
    Set<String> names = new HashSet<>();
    TreeWalk.forEach(
        lambda,
        path -> {
          if (path.getLeaf() instanceof IdentifierTree
              && javac.element(path) instanceof VariableElement variable
              && !variable.getKind().isField()
              && variable.getConstantValue() != null) {
            names.add(variable.getSimpleName().toString());
          }
        });
    return names;
  }

  /** A class file names the static type of the receiver, which may be a subclass of the user's. */
  private void noteScope(TreePath call) {
    TreePath callee = new TreePath(call, ((MethodInvocationTree) call.getLeaf()).getMethodSelect());
    Element launch = requireNonNull(javac.element(callee));
    TypeElement receiver =
        callee.getLeaf() instanceof MemberSelectTree select
            ? javac.erasedClass(javac.type(new TreePath(callee, select.getExpression())))
            : new Providers(javac).providerOf(launch, call);
    facts.scopes().add(nameOf(Javac.classOf(launch)));
    if (receiver != null) {
      facts.scopes().add(nameOf(receiver));
    }
  }

  /** Reads the rewritten trees of a class that javac is about to write. */
  public void beforeWriting(TypeElement type) {
    ClassTree tree = classes.get(type);
    if (tree == null) {
      return;
    }
    Map<Tree, String> methods = new HashMap<>();
    for (Tree member : tree.getMembers()) {
      if (member instanceof MethodTree method && method.getName().contentEquals("<init>")) {
        facts
            .constructors()
            .put(
                nameOf(type),
                method.getParameters().stream().map(each -> each.getName().toString()).toList());
      } else if (member instanceof MethodTree method
          && method.getName().toString().startsWith("lambda$")) {
        long position = start(method.getBody());
        closures.getOrDefault(type, List.of()).stream()
            .filter(each -> each.start() <= position && position < each.end())
            .reduce((outer, inner) -> inner)
            .ifPresent(closure -> methods.put(closure.tree(), method.getName().toString()));
      }
    }
    for (Block block : blocks.getOrDefault(type, List.of())) {
      Tree argument = block.call().getArguments().get(block.call().getArguments().size() - 1);
      while (argument instanceof ParenthesizedTree parenthesised) {
        argument = parenthesised.getExpression();
      }
      // In dead code the lambda may never be rewritten.
      if (argument instanceof MethodInvocationTree site) {
        CompiledFacts.Turn turn = block.slot() == null ? null : block.slot().turn(methods);
        List<String> captures = site.getArguments().stream().map(BlockWatcher::nameOf).toList();
        facts
            .lambdas()
            .put(
                block.position(),
                new CompiledFacts.Lambda(
                    captures, block.constants(), methods.get(block.lambda()), turn));
      }
    }
  }

  private static String nameOf(Tree captured) {
    if (captured instanceof IdentifierTree identifier) {
      return identifier.getName().toString();
    }
    return captured instanceof MemberSelectTree select
        ? select.getIdentifier().toString()
        : captured.toString();
  }

  private String nameOf(TypeElement type) {
    return javac.elements().getBinaryName(type).toString().replace('.', '/');
  }

  private long start(Tree tree) {
    return javac.trees().getSourcePositions().getStartPosition(unit, tree);
  }

  private long end(Tree tree) {
    return javac.trees().getSourcePositions().getEndPosition(unit, tree);
  }
}
