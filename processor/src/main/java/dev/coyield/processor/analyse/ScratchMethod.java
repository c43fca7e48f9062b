package dev.coyield.processor.analyse;

import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.coyield.processor.tree.ClassRef;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * A coroutine as the scratch compiler has attributed it.
 *
 * @param parsed the trees that stand in the text, as against those that javac made up since
 * @param complaints what the scratch compiler has against it
 * @param realMembers the members that a class declares, where the scratch compiler has a stub of it
 */
public record ScratchMethod(
    UserMethod user,
    TreePath path,
    ScratchSource source,
    Set<Tree> parsed,
    List<Complaint> complaints,
    Function<ClassRef, List<? extends Element>> realMembers) {

  /**
   * An error between two positions of the scratch source.
   *
   * @param aboutOperand it is in a generator's operand
   * @param wholeOperand it says that the operand has the wrong type, which the user's javac cannot
   */
  public record Complaint(
      int start, int end, String message, boolean aboutOperand, boolean wholeOperand) {}

  /** The names of the member types that a machine may inherit. */
  public Set<String> typesOfMachines() {
    Set<String> names = new HashSet<>(Set.of("OfInt", "OfLong", "OfDouble"));
    for (TypeElement member :
        ElementFilter.typesIn(realMembers.apply(ClassRef.of("dev.coyield", "Routine")))) {
      names.add(member.getSimpleName().toString());
    }
    return names;
  }

  /** Whether the body declares a local or anonymous class. */
  public boolean declaresClasses() {
    return user.names().declaresClasses();
  }

  /** The line of the user's file for a position in the scratch source. */
  public int userLine(int position) {
    return user.lines().numberAt(source.userOffset(position));
  }

  /** The smallest of the user's own trees that covers this stretch of the scratch source. */
  public Tree userTree(int start, int end, SourcePositions userPositions) {
    int from = source.userOffset(start);
    int to = source.userOffset(Math.max(start, end - 1));
    Tree[] found = {user.tree()};
    TreeWalk.walk(
        user.path(),
        each -> {
          boolean covers =
              userPositions.getStartPosition(user.unit(), each.getLeaf()) <= from
                  && to < userPositions.getEndPosition(user.unit(), each.getLeaf());
          if (covers) {
            found[0] = each.getLeaf();
          }
          return covers;
        });
    return found[0];
  }

  /** The user's own tree for one of the scratch compiler's. */
  public Tree userTree(Tree tree, Javac scratch, Javac users) {
    SourcePositions positions = scratch.trees().getSourcePositions();
    return userTree(
        (int) positions.getStartPosition(path.getCompilationUnit(), tree),
        (int) positions.getEndPosition(path.getCompilationUnit(), tree),
        users.trees().getSourcePositions());
  }
}
