package dev.coyield.processor.analyse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.HashSet;
import java.util.Set;

/** The names in a coroutine's text, by what they could mean before anything has a type. */
public final class WrittenNames {
  private final Set<String> all = new HashSet<>();

  /** Those after a dot or {@code ::}, which can be members of any class. */
  final Set<String> selected = new HashSet<>();

  /** The simple names, and the chains such as {@code a.b.C}, that could be those of classes. */
  final Set<String> simpleClasses = new HashSet<>();

  final Set<String> dottedClasses = new HashSet<>();

  private boolean declaresClasses;

  public WrittenNames(TreePath method) {
    TreeWalk.forEach(method, this::note);
    all.addAll(selected);
  }

  /** Every name that the text contains. */
  public Set<String> all() {
    return all;
  }

  /** Whether the body declares a local or anonymous class. */
  public boolean declaresClasses() {
    return declaresClasses;
  }

  private void note(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof IdentifierTree identifier) {
      all.add(identifier.getName().toString());
      if (!isCalled(path)) {
        simpleClasses.add(identifier.getName().toString());
      }
    } else if (tree instanceof MemberSelectTree select) {
      selected.add(select.getIdentifier().toString());
      if (!isCalled(path) && isChainOfNames(select)) {
        dottedClasses.add(select.toString());
      }
    } else if (tree instanceof MemberReferenceTree reference) {
      selected.add(reference.getName().toString());
    } else if (tree instanceof VariableTree variable) {
      all.add(variable.getName().toString());
    } else if (tree instanceof MethodTree method) {
      all.add(method.getName().toString());
    } else if (tree instanceof ClassTree type) {
      all.add(type.getSimpleName().toString());
      declaresClasses = true;
    } else if (tree instanceof TypeParameterTree parameter) {
      all.add(parameter.getName().toString());
    } else if (tree instanceof LabeledStatementTree labelled) {
      all.add(labelled.getLabel().toString());
    }
  }

  private static boolean isCalled(TreePath name) {
    return name.getParentPath().getLeaf() instanceof MethodInvocationTree call
        && call.getMethodSelect() == name.getLeaf();
  }

  private static boolean isChainOfNames(Tree tree) {
    Tree root = tree;
    while (root instanceof MemberSelectTree select) {
      root = select.getExpression();
    }
    return root instanceof IdentifierTree;
  }
}
