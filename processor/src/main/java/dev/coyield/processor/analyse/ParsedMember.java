package dev.coyield.processor.analyse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.coyield.processor.tree.ClassRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/**
 * A member's text in the scratch compiler, as it was parsed. Once that has attributed it, it can be
 * divided into its coroutine and its blocks.
 *
 * @param parsed the trees that stand in the text, as against those that javac makes up later
 * @param suspending the lambdas that look like blocks with a suspension
 */
record ParsedMember(
    UserMember user,
    TreePath path,
    ScratchSource source,
    Set<Tree> parsed,
    Set<Tree> suspending,
    Javac javac) {
  static List<ParsedMember> allIn(CompilationUnitTree unit, ScratchSource source, Javac javac) {
    Map<Long, UserMember> byStart = new HashMap<>();
    source.methods().forEach((member, span) -> byStart.put((long) span.start(), member));
    List<ParsedMember> found = new ArrayList<>();
    TreeWalk.walk(
        new TreePath(unit),
        path -> {
          if (path.getParentPath() == null || path.getLeaf() instanceof ClassTree) {
            return true;
          }
          UserMember member =
              byStart.remove(
                  javac.trees().getSourcePositions().getStartPosition(unit, path.getLeaf()));
          if (member != null) {
            Set<Tree> suspending = Set.copyOf(BlockSearch.in(path.getLeaf(), unit));
            found.add(new ParsedMember(member, path, source, treesIn(path), suspending, javac));
          }
          return false;
        });
    return found;
  }

  private static Set<Tree> treesIn(TreePath root) {
    Set<Tree> trees = Collections.newSetFromMap(new IdentityHashMap<>());
    TreeWalk.forEach(root, each -> trees.add(each.getLeaf()));
    return trees;
  }

  /**
   * The coroutine and the blocks, each with the errors inside it. The code around a block is only
   * there for its types, and among stubs it may well have errors, such as setting a final field.
   */
  List<ScratchMethod> machines(
      List<Diagnostic<?>> errors,
      Function<ClassRef, List<? extends Element>> realMembers,
      Predicate<ClassRef> isAuxiliary) {
    Layout layout = new Layout(path, user.isCoroutine(), suspending, javac);
    List<ScratchMethod> machines = new ArrayList<>();
    for (TreePath machine : layout.machines()) {
      Set<Tree> own = parsed;
      if (machine.getLeaf() != path.getLeaf()) {
        own = treesIn(machine);
        own.retainAll(parsed);
      }
      machines.add(
          new ScratchMethod(
              user, machine, source, own, new ArrayList<>(), realMembers, isAuxiliary, layout));
    }
    for (Diagnostic<?> error : errors) {
      // Of two machines that contain it, the later is the inner.
      machines.stream()
          .filter(machine -> spanOf(machine).contains(error.getPosition()))
          .reduce((outer, inner) -> inner)
          .filter(machine -> !ScratchCompiler.isInAnnotation(machine.path(), error, javac))
          .ifPresent(machine -> machine.complaints().add(complaintOf(error, spanOf(machine))));
    }
    return machines;
  }

  private ScratchSource.Span spanOf(ScratchMethod machine) {
    SourcePositions positions = javac.trees().getSourcePositions();
    Tree tree = machine.path().getLeaf();
    return new ScratchSource.Span(
        (int) positions.getStartPosition(path.getCompilationUnit(), tree),
        (int) positions.getEndPosition(path.getCompilationUnit(), tree));
  }

  private ScratchMethod.Complaint complaintOf(Diagnostic<?> error, ScratchSource.Span span) {
    boolean hasRange =
        span.contains(error.getStartPosition())
            && error.getEndPosition() > error.getStartPosition();
    int start = (int) (hasRange ? error.getStartPosition() : error.getPosition());
    int end = hasRange ? (int) error.getEndPosition() : start + 1;
    boolean aboutOperand =
        "compiler.err.prob.found.req".equals(error.getCode()) && source.isInOperand(start);
    return new ScratchMethod.Complaint(
        start,
        end,
        error.getMessage(Locale.ROOT),
        aboutOperand,
        aboutOperand && source.isYielded(new ScratchSource.Span(start, end)));
  }
}
