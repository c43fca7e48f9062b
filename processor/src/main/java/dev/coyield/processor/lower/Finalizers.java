package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns a {@code finally} into plain code, if it suspends or if javac would copy it too often. The
 * way the region ended is recorded, and replayed after the clean-up.
 *
 * <pre>{@code
 * try {                →  failure = null;
 *   if (c) break;         guarded: try {
 *   S                       if (c) { ending = 1; break guarded; }
 * } finally {               S; ending = 0;
 *   F                     } catch (Throwable thrown) { failure = thrown; }
 * }                       F
 *                         if (failure != null) throw failure;
 *                         if (ending == 1) break;
 * }</pre>
 */
final class Finalizers extends Rewriter {
  /** javac copies a finally to each way out. Past this many parts in all, one copy is better. */
  private static final int MAX_COPIED_PARTS = 160;

  private final Names names;
  private final Suspensions suspensions = new Suspensions();
  private final Variable result;
  private boolean usesResult;

  private Finalizers(Type resultType, Names names) {
    this.names = names;
    this.result = new Variable(names.fresh("pendingResult"), resultType, Variable.Role.LOCAL);
  }

  static Stmt.Block lower(Stmt.Block body, Type resultType, Names names) {
    Finalizers pass = new Finalizers(resultType, names);
    Stmt safe = Trampolines.around(body, jump -> jump.target() == Target.METHOD, resultType, names);
    Stmt.Block lowered = pass.block(Stmt.Block.of(safe));
    return pass.usesResult
        ? Stmt.Block.of(new Stmt.Declare(pass.result, null), lowered.contents())
        : lowered;
  }

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = original.rebuild(this);
    if (!(statement instanceof Stmt.Try attempt) || attempt.finalizer() == null) {
      return statement;
    }
    Stmt.Block finalizer = attempt.finalizer();
    Stmt region =
        attempt.catches().isEmpty()
            ? attempt.body().contents()
            : new Stmt.Try(attempt.body(), attempt.catches(), null);
    return suspensions.in(finalizer) || isCopiedTooOften(region, finalizer)
        ? record(region, finalizer)
        : attempt;
  }

  private static boolean isCopiedTooOften(Stmt region, Stmt finalizer) {
    long points = find(Stmt.Suspend.class, region).size();
    return points > 2 && points * partsOf(finalizer).size() > MAX_COPIED_PARTS;
  }

  private Stmt record(Stmt region, Stmt.Block finalizer) {
    Variable failure = names.temporary("failure", KnownTypes.THROWABLE);
    Variable thrown = names.temporary("thrown", KnownTypes.THROWABLE);
    Variable ending = names.temporary("ending", KnownTypes.INT);
    Target guarded = Target.unlabelled("guarded");

    Set<Target> inside = targetsIn(region);
    Stmt safe =
        Trampolines.around(region, jump -> !inside.contains(jump.target()), result.type(), names);
    inside.addAll(targetsIn(safe));
    List<Stmt.Jump> endings = new ArrayList<>();
    Stmt body =
        replaceJumps(
            safe,
            jump ->
                inside.contains(jump.target()) ? jump : postpone(jump, endings, ending, guarded));

    List<Stmt> lowered = new ArrayList<>();
    lowered.add(new Stmt.Declare(failure, Code.of("null")));
    if (!endings.isEmpty()) {
      lowered.add(new Stmt.Declare(ending, Code.of(0)));
      // A jump that an inner finally called off has left its number behind.
      body = Stmt.sequence(body, Stmt.assign(ending, 0));
    }
    Stmt.Catch any =
        new Stmt.Catch(
            Code.of(KnownTypes.THROWABLE), thrown, Stmt.Block.of(Stmt.assign(failure, thrown)));
    Stmt attempt = new Stmt.Try(Stmt.Block.of(body), List.of(any), null);
    lowered.add(new Stmt.Labelled(guarded, Stmt.Block.of(attempt)));
    lowered.add(new Stmt.Comment("// finally"));
    lowered.add(finalizer);
    lowered.add(Stmt.when(Code.of(failure, " != null"), Stmt.throwing(failure)));
    for (int i = 0; i < endings.size(); i++) {
      lowered.add(Stmt.when(Code.of(ending, " == ", i + 1), endings.get(i)));
    }
    return new Stmt.Sequence(lowered);
  }

  private Stmt postpone(Stmt.Jump jump, List<Stmt.Jump> endings, Variable ending, Target guarded) {
    List<Stmt> steps = new ArrayList<>();
    Stmt.Jump replay = jump;
    if (jump.value() != null) {
      usesResult = true;
      replay = jump.withValue(Code.of(result));
      if (!replay.equals(jump)) {
        steps.add(Stmt.assign(result, jump.value()));
      }
    }
    if (!endings.contains(replay)) {
      endings.add(replay);
    }
    steps.add(Stmt.assign(ending, endings.indexOf(replay) + 1));
    steps.add(jump.redirect(guarded));
    return new Stmt.Sequence(steps);
  }

  private static Set<Target> targetsIn(Stmt root) {
    return find(Stmt.Breakable.class, root).stream()
        .map(Stmt.Breakable::target)
        .collect(Collectors.toCollection(HashSet::new));
  }
}
