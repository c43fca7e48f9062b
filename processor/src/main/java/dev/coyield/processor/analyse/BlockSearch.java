package dev.coyield.processor.analyse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for blocks that suspend, in trees that have no types yet. Processors are told nothing of
 * lambdas, so every file of a compilation comes here, and the search allocates next to nothing.
 */
public final class BlockSearch extends TreeScanner<@Nullable Void, @Nullable Void> {
  private static final Set<String> MARKERS = Set.of("yield", "await", "each");

  private final CompilationUnitTree unit;
  private final List<LambdaExpressionTree> found = new ArrayList<>();

  /** The lambda that the call being scanned would take as a block. */
  private @Nullable LambdaExpressionTree argument;

  /** The same, while the scan is in that lambda's own code. */
  private @Nullable LambdaExpressionTree current;

  private BlockSearch(CompilationUnitTree unit) {
    this.unit = unit;
  }

  /**
   * The lambdas in a tree that look like blocks, and whose own code seems to suspend or has a
   * for-each.
   */
  public static List<LambdaExpressionTree> in(Tree tree, CompilationUnitTree unit) {
    BlockSearch search = new BlockSearch(unit);
    search.scan(tree, null);
    return search.found;
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    if (current != null && isMarker(call) && !found.contains(current)) {
      found.add(current);
    }
    LambdaExpressionTree outer = argument;
    argument = Blocks.lambdaIn(call);
    super.visitMethodInvocation(call, null);
    argument = outer;
    return null;
  }

  /** A loop may have a generator to close, which only a machine does. */
  @Override
  public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree loop, @Nullable Void unused) {
    if (current != null && !found.contains(current)) {
      found.add(current);
    }
    return super.visitEnhancedForLoop(loop, null);
  }

  @Override
  public @Nullable Void visitLambdaExpression(LambdaExpressionTree lambda, @Nullable Void unused) {
    LambdaExpressionTree outer = current;
    current = lambda == argument ? lambda : null;
    super.visitLambdaExpression(lambda, null);
    current = outer;
    return null;
  }

  @Override
  public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
    LambdaExpressionTree outer = current;
    current = null;
    super.visitClass(type, null);
    current = outer;
    return null;
  }

  private boolean isMarker(MethodInvocationTree call) {
    if (!MARKERS.contains(Blocks.nameOf(call))) {
      return false;
    } else if (call.getMethodSelect() instanceof MemberSelectTree select) {
      return List.of("Co", "dev.coyield.Co").contains(select.getExpression().toString());
    }
    return unit.getImports().stream()
        .anyMatch(each -> each.isStatic() && each.toString().contains(" dev.coyield.Co."));
  }
}
