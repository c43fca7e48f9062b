package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Says how a save of format 1 knows each of a method's suspension points, or each of its lambdas.
 *
 * <pre>{@code
 * hunt: Co.yield(wolf);                  →  label1 hunt; text1 90c2
 * Co.yield();                            →  text1 41d7; twin1 1
 * Co.yield();                            →  text1 41d7; twin1 2
 * both: f(Co.await(a), Co.await(b));     →  text1 0b3e    and    text1 c815
 * }</pre>
 */
final class Identities {
  private static final Set<Tree.Kind> SIMPLE_STATEMENTS =
      Set.of(
          Tree.Kind.EXPRESSION_STATEMENT,
          Tree.Kind.RETURN,
          Tree.Kind.THROW,
          Tree.Kind.ASSERT,
          Tree.Kind.YIELD);

  private final Map<String, Integer> labelUses = new HashMap<>();
  private final Map<String, Integer> textUses = new HashMap<>();
  private final IdentityHashMap<Tree, Integer> sitesInStatement = new IdentityHashMap<>();
  private final IdentityHashMap<Tree, Integer> twinNumbers = new IdentityHashMap<>();
  private final Function<TreePath, String> text;

  /** The sites are all the points, or all the lambdas, in source order. */
  Identities(TreePath method, List<TreePath> sites, Function<TreePath, String> text) {
    this.text = text;
    TreeWalk.forEach(
        method,
        path -> {
          if (path.getLeaf() instanceof LabeledStatementTree labelled) {
            labelUses.merge(labelled.getLabel().toString(), 1, Integer::sum);
          }
        });
    for (TreePath site : sites) {
      twinNumbers.put(site.getLeaf(), textUses.merge(text.apply(site), 1, Integer::sum));
      statementsAround(site)
          .forEach(each -> sitesInStatement.merge(each.getLeaf(), 1, Integer::sum));
    }
  }

  /** Adds the facts by which the site is known. */
  void describe(TreePath site, Row row) {
    String hash = text.apply(site);
    row.addUnstored("label1", labelsOf(site)).addUnstored("text1", hash);
    if (requireNonNull(textUses.get(hash)) > 1) {
      row.addUnstored("twin1", requireNonNull(twinNumbers.get(site.getLeaf())));
    }
  }

  private List<String> labelsOf(TreePath site) {
    List<String> labels = new ArrayList<>();
    for (TreePath statement : statementsAround(site)) {
      if (requireNonNull(sitesInStatement.get(statement.getLeaf())) > 1) {
        break;
      }
      for (TreePath path = statement.getParentPath();
          path.getLeaf() instanceof LabeledStatementTree labelled;
          path = path.getParentPath()) {
        labels.add(labelled.getLabel().toString());
      }
    }
    labels.removeIf(label -> requireNonNull(labelUses.get(label)) > 1);
    return labels;
  }

  /** The simple statements around a site, innermost first. None outside a lambda counts. */
  private static List<TreePath> statementsAround(TreePath site) {
    List<TreePath> statements = new ArrayList<>();
    for (TreePath path = site;
        !(path.getLeaf() instanceof MethodTree)
            && (path == site || !(path.getLeaf() instanceof LambdaExpressionTree));
        path = path.getParentPath()) {
      if (SIMPLE_STATEMENTS.contains(path.getLeaf().getKind())) {
        statements.add(path);
      }
    }
    return statements;
  }
}
