package dev.coyield.processor;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.BlockSearch;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Lines;
import dev.coyield.processor.analyse.UserMember;
import dev.coyield.processor.analyse.WrittenNames;
import dev.coyield.processor.check.LombokCheck;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.check.SignatureCheck;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * Lists the members whose machines go into an owner's generated source. Those are its coroutines. A
 * top-level class also has the other members that contain a block, its nested classes' too.
 */
final class OwnersMembers {
  private final Javac javac;
  private final Lines lines;
  private final List<UserMember> found = new ArrayList<>();

  private OwnersMembers(Javac javac, CompilationUnitTree unit) {
    this.javac = javac;
    this.lines = new Lines(unit);
  }

  /**
   * A coroutine whose declaration is wrong is left out here, and reported after javac's analysis.
   */
  static List<UserMember> of(Owner owner, Javac javac, Reports reports) {
    TypeElement type = owner.find(owner.name().canonicalName(), javac);
    TreePath path = type == null ? null : javac.trees().getPath(type);
    if (path == null) {
      return List.of();
    }
    OwnersMembers members = new OwnersMembers(javac, path.getCompilationUnit());
    members.addFrom(path, true, owner.name().names().size() == 1);
    boolean isRewritten = false;
    for (UserMember member : members.found) {
      Problem problem = LombokCheck.annotationOn(member);
      if (problem != null) {
        reports.refuse(owner, member, problem);
        isRewritten = true;
      }
    }
    // Lombok may have moved that coroutine's body, and its text would then break the scratch
    // source.
    return isRewritten ? List.of() : members.found;
  }

  /**
   * Whether a top-level class has a block outside its coroutines, and so needs a generated source.
   */
  static boolean haveABlock(TreePath topLevel, Javac javac) {
    OwnersMembers members = new OwnersMembers(javac, topLevel.getCompilationUnit());
    members.addFrom(topLevel, false, true);
    return !members.found.isEmpty();
  }

  private void addFrom(TreePath type, boolean withCoroutines, boolean withBlocks) {
    for (Tree tree : ((ClassTree) type.getLeaf()).getMembers()) {
      TreePath member = new TreePath(type, tree);
      if (tree instanceof ClassTree) {
        if (withBlocks) {
          addFrom(member, false, true);
        }
      } else if (tree instanceof MethodTree method
          && !method.getModifiers().getAnnotations().isEmpty()
          && javac.element(member) instanceof ExecutableElement element
          && SignatureCheck.isCoroutine(element)) {
        if (withCoroutines && SignatureCheck.objection(element, member, javac) == null) {
          found.add(new UserMember(element, member, new WrittenNames(member), lines, true));
        }
      } else if (withBlocks && hasABlock(member)) {
        Element element = requireNonNull(javac.element(tree instanceof BlockTree ? type : member));
        found.add(new UserMember(element, member, new WrittenNames(member), lines, false));
      }
    }
  }

  /** A member that another processor has made up around a block has no text of its own. */
  private boolean hasABlock(TreePath member) {
    CompilationUnitTree unit = member.getCompilationUnit();
    SourcePositions positions = javac.trees().getSourcePositions();
    long start = positions.getStartPosition(unit, member.getLeaf());
    long end = positions.getEndPosition(unit, member.getLeaf());
    return BlockSearch.in(member.getLeaf(), unit).stream()
            .map(block -> positions.getStartPosition(unit, block))
            .anyMatch(position -> start < position && position < end)
        && !SignatureCheck.isInImplicitClass(member, javac);
  }
}
