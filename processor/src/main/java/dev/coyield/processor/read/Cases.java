package dev.coyield.processor.read;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.tree.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Takes the cases of a switch apart, whichever JDK's trees they are. */
final class Cases {
  private static final Set<String> OLD_SELECTORS =
      Set.of(
          "java.lang.String",
          "java.lang.Enum",
          "java.lang.Integer",
          "java.lang.Character",
          "java.lang.Short",
          "java.lang.Byte");

  private Cases() {}

  static List<TreePath> of(TreePath choice) {
    return TreeWalk.children(choice).stream()
        .filter(each -> each.getLeaf() instanceof CaseTree)
        .toList();
  }

  /** The constants, patterns and {@code default} of a case. */
  static List<TreePath> labels(TreePath arm) {
    List<TreePath> labels = new ArrayList<>();
    for (TreePath child : head(arm)) {
      String kind = child.getLeaf().getKind().name();
      if (kind.equals("CONSTANT_CASE_LABEL") || kind.equals("PATTERN_CASE_LABEL")) {
        labels.add(TreeWalk.children(child).get(0));
      } else if (!TreeWalk.isGuard(child)) {
        labels.add(child);
      }
    }
    return labels;
  }

  static @Nullable TreePath guard(TreePath arm) {
    return head(arm).stream().filter(TreeWalk::isGuard).findFirst().orElse(null);
  }

  private static List<TreePath> head(TreePath arm) {
    Tree body = ((CaseTree) arm.getLeaf()).getBody();
    return TreeWalk.children(arm).stream()
        .takeWhile(child -> child.getLeaf() != body && !(child.getLeaf() instanceof StatementTree))
        .toList();
  }

  static boolean isDefault(TreePath label) {
    return label.getLeaf().getKind().name().equals("DEFAULT_CASE_LABEL");
  }

  static Stmt.Matching matching(TreePath choice, TreePath selector, Javac javac) {
    TypeMirror type = javac.type(selector);
    boolean onlyConstants =
        Set.of(TypeKind.INT, TypeKind.CHAR, TypeKind.SHORT, TypeKind.BYTE).contains(type.getKind())
            || OLD_SELECTORS.stream().anyMatch(name -> javac.supertype(type, name) != null);
    boolean hasDefault = false;
    for (TreePath arm : of(choice)) {
      List<TreePath> labels = labels(arm);
      hasDefault |= labels.isEmpty();
      for (TreePath label : labels) {
        hasDefault |= isDefault(label);
        onlyConstants &=
            isDefault(label)
                || (label.getLeaf() instanceof ExpressionTree
                    && TreeWalk.unwrap(label).getLeaf().getKind() != Tree.Kind.NULL_LITERAL);
      }
    }
    if (!onlyConstants || (!hasDefault && choice.getLeaf() instanceof SwitchExpressionTree)) {
      return Stmt.Matching.EXHAUSTIVE;
    }
    return hasDefault ? Stmt.Matching.CONSTANTS_AND_DEFAULT : Stmt.Matching.CONSTANTS;
  }
}
