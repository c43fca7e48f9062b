package dev.coyield.processor.check;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Warns of an argument of {@code Co.routine} or {@code launch} that gives a routine or a wait. */
final class BlockResults {
  private final Javac javac;

  BlockResults(Javac javac) {
    this.javac = javac;
  }

  /** Returns the warning, or null. */
  @Nullable String check(TreePath argument) {
    for (TypeMirror result : resultsOf(TreeWalk.unwrap(argument))) {
      if (javac.supertype(result, "dev.coyield.Routine") != null) {
        return "A block does not hand over: nothing runs the routine that this gives. Wait for it"
            + " with Co.yield or Co.await, or pass the routine itself to start.";
      } else if (javac.supertype(result, "dev.coyield.Wait") != null) {
        return "A block does not hand over: nothing waits for the wait that this gives. Pass it to"
            + " Co.yield in the block.";
      }
    }
    return null;
  }

  /** The inferred result may be only {@code Object}, so this also looks at what is returned. */
  private List<TypeMirror> resultsOf(TreePath function) {
    List<@Nullable TypeMirror> results = new ArrayList<>();
    TypeMirror inferred = Blocks.resultOf(function, javac);
    results.add(inferred);
    if (function.getLeaf() instanceof MemberReferenceTree) {
      results.add(new DroppedValues(javac).resultOf(function));
    } else if (function.getLeaf() instanceof LambdaExpressionTree lambda) {
      TreePath body = new TreePath(function, lambda.getBody());
      // A void block may end with a call such as put, whose result was made elsewhere.
      boolean isHarmless = inferred == null && new DroppedValues(javac).inStatement(body) == null;
      for (TreePath value : isHarmless ? List.<TreePath>of() : valuesOf(body)) {
        TreeWalk.branches(value).forEach(each -> results.add(javac.trees().getTypeMirror(each)));
      }
    }
    return results.stream().flatMap(Stream::ofNullable).toList();
  }

  private List<TreePath> valuesOf(TreePath body) {
    List<TreePath> values = new ArrayList<>();
    if (body.getLeaf() instanceof ExpressionTree) {
      values.add(body);
    } else {
      TreeWalk.walk(
          body,
          path -> {
            if (path.getLeaf() instanceof ReturnTree exit && exit.getExpression() != null) {
              values.add(new TreePath(path, exit.getExpression()));
            }
            return !TreeWalk.isClosure(path.getLeaf());
          });
    }
    return values;
  }
}
