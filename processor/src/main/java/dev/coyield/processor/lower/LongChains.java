package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Flattens a long chain of {@code else if}. Each branch is one level deeper than the last, and
 * javac runs out of stack sooner in generated source, which it reads with larger, compiled frames.
 *
 * <pre>{@code
 * if (a) A         →  if (a) A else chain: {
 * else if (b) B         if (b) { B break chain; }
 * else if (c) C         if (c) { C break chain; }
 * else D                D
 *                     }
 * }</pre>
 *
 * <p>The first {@code if} stays, because its bindings may be in scope after the chain.
 */
final class LongChains extends Rewriter {
  @Override
  public Stmt statement(Stmt statement) {
    List<Stmt.If> chain = new ArrayList<>();
    for (Stmt each = statement; each instanceof Stmt.If choice; each = soleElse(choice)) {
      chain.add(choice);
    }
    if (chain.size() <= Stmt.If.LONG_CHAIN) {
      return statement.rebuild(this);
    }
    Target end = Target.unlabelled("chain");
    List<Stmt> rest = new ArrayList<>();
    rest.add(new Stmt.Comment("// The rest of a long chain of else if."));
    for (Stmt.If branch : chain.subList(1, chain.size())) {
      rest.add(
          Stmt.when(
              code(branch.condition()), block(branch.then()).contents(), Stmt.Jump.leave(end)));
    }
    rest.add(block(chain.get(chain.size() - 1).otherwise()));
    Stmt.If first = chain.get(0);
    return new Stmt.If(
        code(first.condition()),
        block(first.then()),
        Stmt.Block.of(new Stmt.Labelled(end, new Stmt.Block(rest))));
  }

  private static @Nullable Stmt soleElse(Stmt.If choice) {
    List<Stmt> statements = choice.otherwise().statements();
    return statements.size() == 1 ? statements.get(0) : null;
  }
}
