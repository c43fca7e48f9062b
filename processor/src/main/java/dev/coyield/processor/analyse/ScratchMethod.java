package dev.coyield.processor.analyse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.coyield.processor.tree.ClassRef;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * A coroutine or a block, as the scratch compiler has attributed it.
 *
 * @param user the coroutine, or the outermost member around the block
 * @param parsed the trees that stand in the text, as against those that javac made up since
 * @param complaints what the scratch compiler has against it
 * @param realMembers the members that a class declares, where the scratch compiler has a stub of it
 * @param isAuxiliary whether a top-level class is declared in the file of another
 */
public record ScratchMethod(
    UserMember user,
    TreePath path,
    ScratchSource source,
    Set<Tree> parsed,
    List<Complaint> complaints,
    Function<ClassRef, List<? extends Element>> realMembers,
    Predicate<ClassRef> isAuxiliary,
    Layout layout) {

  /**
   * An error between two positions of the scratch source.
   *
   * @param aboutOperand it is in a generator's operand
   * @param wholeOperand it says that the operand has the wrong type, which the user's javac cannot
   */
  public record Complaint(
      int start, int end, String message, boolean aboutOperand, boolean wholeOperand) {}

  /** Whether this is a block, whose path leads to a lambda, and not a method. */
  public boolean isBlock() {
    return path.getLeaf() instanceof LambdaExpressionTree;
  }

  /** The body. That of a block may be an expression. */
  public TreePath code() {
    return new TreePath(
        path,
        path.getLeaf() instanceof LambdaExpressionTree lambda
            ? lambda.getBody()
            : ((MethodTree) path.getLeaf()).getBody());
  }

  /** The class directly around it. Around a block, that may be a local or anonymous one. */
  public TypeElement host(Javac javac) {
    return javac.classAround(path);
  }

  /** The {@code @Coroutine} method that this is, or that this block lies in; or null. */
  public @Nullable ExecutableElement coroutine(Javac javac) {
    for (TreePath each = path; each != null; each = each.getParentPath()) {
      if (each.getLeaf() instanceof ClassTree) {
        break;
      } else if (each.getLeaf() instanceof MethodTree
          && user.isCoroutine()
          && javac.element(each) instanceof ExecutableElement method
          && !Javac.isLocal(Javac.classOf(method))) {
        return method;
      }
    }
    return null;
  }

  /** Visits the body from the top down, and goes below each node for which the visitor says so. */
  public void walk(Predicate<TreePath> visitor) {
    TreeWalk.walk(code(), visitor);
  }

  /** The names of the member types that a machine may inherit. */
  public Set<String> typesOfMachines() {
    Set<String> names = new HashSet<>(Set.of("OfInt", "OfLong", "OfDouble"));
    for (TypeElement member :
        ElementFilter.typesIn(realMembers.apply(ClassRef.of("dev.coyield", "Routine")))) {
      names.add(member.getSimpleName().toString());
    }
    return names;
  }

  /**
   * Visits all that its machine has, which leaves out the inside of blocks and of classes that
   * stay.
   */
  public void forEachInMachine(Consumer<TreePath> visitor) {
    TreeWalk.walk(
        path,
        each -> {
          visitor.accept(each);
          return each == path || !layout.isApart(each.getLeaf());
        });
  }

  /** Whether the body declares a local or anonymous class. */
  public boolean declaresClasses() {
    return user.names().declaresClasses() && parsed.stream().anyMatch(ClassTree.class::isInstance);
  }

  /**
   * The method's name. A block has that of the nearest method, or else of the nearest named class.
   */
  public String name() {
    boolean isInClassCode = false;
    for (TreePath each = path; ; each = each.getParentPath()) {
      if (each.getLeaf() instanceof ClassTree type) {
        if (!(each.getParentPath().getLeaf() instanceof NewClassTree)) {
          return type.getSimpleName().toString();
        }
        isInClassCode = true;
      } else if (each.getLeaf() instanceof MethodTree method
          && method.getReturnType() != null
          && !isInClassCode) {
        return method.getName().toString();
      }
    }
  }

  /** The user's line on which the body starts. */
  public int line(Javac javac) {
    SourcePositions positions = javac.trees().getSourcePositions();
    return userLine((int) positions.getStartPosition(path.getCompilationUnit(), code().getLeaf()));
  }

  /** The position in the user's file of a tree's last character. It identifies a class. */
  public int userEnd(Tree tree, Javac javac) {
    SourcePositions positions = javac.trees().getSourcePositions();
    return source.userOffset((int) positions.getEndPosition(path.getCompilationUnit(), tree) - 1);
  }

  /** The position in the user's file of a tree's first character. It identifies a block. */
  public int userStart(Tree tree, Javac javac) {
    SourcePositions positions = javac.trees().getSourcePositions();
    return source.userOffset((int) positions.getStartPosition(path.getCompilationUnit(), tree));
  }

  /** The user's own method or lambda, for a message about the whole. */
  public Tree userTree(Javac scratch, Javac users) {
    return isBlock() ? userTree(path.getLeaf(), scratch, users) : user.tree();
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
    long[] length = {Long.MAX_VALUE};
    // Lombok wraps code in trees that have no position, so a tree that covers nothing may hide one
    // that does. And in "int a = 1, b = 2", the declaration of b covers that of a.
    TreeWalk.forEach(
        user.path(),
        each -> {
          long first = userPositions.getStartPosition(user.unit(), each.getLeaf());
          long last = userPositions.getEndPosition(user.unit(), each.getLeaf());
          if (first <= from && to < last && last - first <= length[0]) {
            found[0] = each.getLeaf();
            length[0] = last - first;
          }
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
