package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Delays the effect of jumps that a {@code finally} may call off, so that such a jump cannot
 * overwrite the value or the destination of one that is still pending.
 *
 * <pre>{@code
 * ... return v; ...   →  arrived: { jump: { ... value = v; break jump; ... break arrived; } return value; }
 * }</pre>
 */
final class Trampolines {
  private Trampolines() {}

  /** Moves the chosen jumps, if they may be cancelled, to the end of the body. */
  static Stmt around(Stmt body, Predicate<Stmt.Jump> chosen, Type valueType, Names names) {
    Map<Target, Stmt> delayed = new LinkedHashMap<>();
    List<Stmt> statements = new ArrayList<>();
    Stmt inner =
        Rewriter.replaceJumps(
            body,
            jump -> {
              if (!jump.mayBeCancelled() || !chosen.test(jump)) {
                return jump;
              }
              Target landing = Target.unlabelled("jump");
              if (jump.value() == null) {
                delayed.put(landing, jump.withLine(null));
                return jump.redirect(landing);
              }
              Variable value = names.temporary("value", valueType);
              statements.add(new Stmt.Declare(value, valueType.defaultValue()));
              delayed.put(landing, jump.withValue(Code.of(value)).withLine(null));
              return Stmt.sequence(
                  Stmt.assign(value, jump.value().from(jump.line())), jump.redirect(landing));
            });
    if (delayed.isEmpty()) {
      return body;
    }
    Target end = Target.unlabelled("arrived");
    Stmt.Block nest = Stmt.Block.of(inner, Stmt.Jump.leave(end));
    for (Map.Entry<Target, Stmt> entry : delayed.entrySet()) {
      nest = Stmt.Block.of(new Stmt.Labelled(entry.getKey(), nest), entry.getValue());
    }
    statements.add(new Stmt.Labelled(end, nest));
    return new Stmt.Sequence(statements);
  }
}
