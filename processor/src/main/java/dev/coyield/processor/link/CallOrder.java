package dev.coyield.processor.link;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists one class's calls of {@code Co.routine} and {@code launch} in the order in which javac
 * writes their code. Under {@code -g:none}, nothing else tells apart two blocks that look alike.
 */
final class CallOrder {
  private final Javac javac;

  /** By the name of a method, or by the tree of a lambda, whose name is not known yet. */
  private final Map<Object, List<Tree>> calls = new HashMap<>();

  /** The keys whose code has a call in a {@code finally}, which javac repeats at each way out. */
  private final Set<Object> uncertain = new HashSet<>();

  /**
   * The positions of a call among those of its maker. An initialiser's has one for each
   * constructor.
   */
  record Slot(Object maker, List<Integer> indices, int count) {
    /** Returns null if the maker is a lambda that javac has merged with another. */
    CompiledFacts.@Nullable Turn turn(Map<Tree, String> lambdaNames) {
      String method = maker instanceof String name ? name : lambdaNames.get(maker);
      return method == null ? null : new CompiledFacts.Turn(method, indices, count);
    }
  }

  CallOrder(TreePath type, Javac javac) {
    this.javac = javac;
    List<TreePath> members =
        ((ClassTree) type.getLeaf())
            .getMembers().stream().map(each -> new TreePath(type, each)).toList();
    List<TreePath> initialisers = new ArrayList<>();
    for (TreePath member : members) {
      if (member.getLeaf() instanceof BlockTree || member.getLeaf() instanceof VariableTree) {
        if (member.getLeaf() instanceof BlockTree block
            ? block.isStatic()
            : Javac.isStatic(requireNonNull(javac.element(member)))) {
          list(member, "<clinit>", List.of());
        } else {
          initialisers.add(member);
        }
      }
    }
    for (TreePath member : members) {
      if (member.getLeaf() instanceof MethodTree method) {
        list(member, method.getName().toString(), initialisers);
      }
    }
  }

  private void list(TreePath path, Object maker, List<TreePath> initialisers) {
    Tree tree = path.getLeaf();
    if (tree instanceof ClassTree) {
      return;
    } else if (tree instanceof LambdaExpressionTree lambda) {
      // An initialiser comes here once for each constructor, but its lambda is compiled once.
      if (calls.putIfAbsent(lambda, new ArrayList<>()) == null) {
        list(new TreePath(path, lambda.getBody()), lambda, List.of());
      }
      return;
    }
    List<TreePath> children = new ArrayList<>(TreeWalk.children(path));
    if (tree instanceof ForLoopTree loop) {
      children.sort(Comparator.comparing(child -> loop.getUpdate().contains(child.getLeaf())));
    }
    for (TreePath child : children) {
      int before = callsOf(maker).size();
      list(child, maker, initialisers);
      if (tree instanceof TryTree attempt
          && attempt.getFinallyBlock() == child.getLeaf()
          && callsOf(maker).size() > before) {
        uncertain.add(maker);
      }
    }
    if (Blocks.takesABlock(path, javac)) {
      callsOf(maker).add(tree);
    } else if (tree instanceof MethodInvocationTree call && Blocks.nameOf(call).equals("super")) {
      initialisers.forEach(each -> list(each, maker, List.of()));
    }
  }

  private List<Tree> callsOf(Object maker) {
    return calls.computeIfAbsent(maker, key -> new ArrayList<>());
  }

  /** Returns null if the order is not certain. */
  @Nullable Slot slotOf(Tree call) {
    for (Map.Entry<Object, List<Tree>> entry : calls.entrySet()) {
      List<Tree> all = entry.getValue();
      List<Integer> indices =
          IntStream.range(0, all.size()).filter(i -> all.get(i) == call).boxed().toList();
      if (!indices.isEmpty()) {
        boolean isAlone = indices.size() == all.size();
        return isAlone || !uncertain.contains(entry.getKey())
            ? new Slot(entry.getKey(), indices, all.size())
            : null;
      }
    }
    return null;
  }
}
