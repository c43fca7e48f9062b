package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Purpose;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns each {@code finally} around a suspension into plain code. A suspension returns from {@code
 * resume}, which must not run the clean-up, and javac would copy that to every way out. So the way
 * in which the region ended is recorded, and replayed after one copy of the clean-up.
 *
 * <pre>{@code
 * try {                →  Throwable failure = null; int ending = Ending.NORMAL;
 *   if (c) break;         tryBlock: try {
 *   S                       if (c) { ending = Ending.BREAK; break tryBlock; }
 * } finally {               S
 *   F                     } catch (Throwable thrown) { failure = thrown; }
 * }                       F
 *                         if (failure != null) throw failure;
 *                         if (ending == Ending.BREAK) break;
 * }</pre>
 *
 * <p>The record is saved in fields only if the clean-up itself suspends.
 */
final class Finalizers extends Rewriter {
  private final Names names;
  private final Suspensions suspensions;
  private final Variable result;
  private boolean usesResult;

  private Finalizers(Variable result, Suspensions suspensions, Names names) {
    this.names = names;
    this.suspensions = suspensions;
    this.result = result;
  }

  static Stmt.Block lower(Stmt.Block body, Type resultType, Names names) {
    Suspensions suspensions = new Suspensions();
    boolean isSaved =
        find(Stmt.Try.class, body).stream()
            .anyMatch(each -> each.finalizer() != null && suspensions.in(each.finalizer()));
    Variable result =
        new Variable(
            names.fresh("pendingResult"),
            resultType,
            isSaved ? Variable.Role.LOCAL : Variable.Role.TRANSIENT);
    Finalizers pass = new Finalizers(result, suspensions, names);
    Stmt safe = Trampolines.around(body, jump -> jump.target() == Target.METHOD, resultType, names);
    Stmt.Block lowered = pass.block(Stmt.Block.of(safe));
    Stmt declaration = new Stmt.Declare(result, isSaved ? null : Code.of("null"));
    return pass.usesResult ? Stmt.Block.of(declaration, lowered.contents()) : lowered;
  }

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = original.rebuild(this);
    if (!(statement instanceof Stmt.Try attempt) || attempt.finalizer() == null) {
      return statement;
    }
    Stmt region =
        attempt.catches().isEmpty()
            ? attempt.body().contents()
            : attempt.with(attempt.body(), attempt.catches(), null);
    return record(attempt, region, attempt.finalizer());
  }

  private Stmt record(Stmt.Try attempt, Stmt userRegion, Stmt.Block finalizer) {
    boolean isSaved = suspensions.in(finalizer);
    Variable thrown = names.temporary("thrown", KnownTypes.THROWABLE);
    Target end = Target.unlabelled("tryBlock");

    Set<Target> inside = targetsIn(userRegion);
    Predicate<Stmt.Jump> leaves = jump -> !inside.contains(jump.target());
    Stmt region = Trampolines.around(userRegion, leaves, result.type(), names);
    inside.addAll(targetsIn(region));
    Endings endings =
        new Endings(
            find(Stmt.Jump.class, region).stream().filter(leaves).map(this::replayOf).toList(),
            Reachability.completes(Stmt.Block.of(region)),
            () -> variable("ending", KnownTypes.INT, isSaved));
    Variable failure =
        isSaved
            ? names.temporary("failure", KnownTypes.THROWABLE, pending(finalizer, endings))
            : names.unsaved("failure", KnownTypes.THROWABLE);
    Stmt body =
        replaceJumps(region, jump -> leaves.test(jump) ? postpone(jump, endings, end) : jump);
    if (partsOf(region).stream()
        .anyMatch(part -> part instanceof Part.Exit exit && exit.leavesTry())) {
      // A jump that a copied finally calls off has recorded its ending already.
      body = Stmt.sequence(body, endings.recordNormal());
    }

    Stmt.Close close = closeIn(finalizer);
    Part.Line handler = close == null ? null : close.opening();
    Stmt.Catch any =
        new Stmt.Catch(
            Code.of(KnownTypes.THROWABLE).from(handler),
            thrown,
            Stmt.Block.of(Stmt.assign(failure, Code.of(thrown).from(handler))));
    Stmt guarded = attempt.with(Stmt.Block.of(body), List.of(any), null);
    Code failed = Code.of(attempt.end(), failure, " != null").with(Code.Precedence.CONJUNCTION);
    return Stmt.Block.of(
        new Stmt.Declare(failure, Code.of("null")),
        endings.declaration(),
        LastBreaks.labelled(end, Stmt.Block.of(guarded)),
        close == null
            ? Stmt.sequence(new Stmt.Comment("// finally"), finalizer)
            : new Stmt.Eval(Code.of("closeResource(", close.resource(), ", ", failure, ")")),
        Stmt.when(failed, Stmt.throwing(Code.of(attempt.end(), failure))),
        endings.replay(attempt.end()));
  }

  private Purpose pending(Stmt.Block finalizer, Endings endings) {
    List<Stmt.Suspend> points = find(Stmt.Suspend.class, finalizer);
    return new Purpose.PendingFailure(
        points.get(0).point(),
        suspensions.lastPoint(finalizer),
        endings.variable(),
        endings.names(),
        endings.includeResult() ? result : null);
  }

  private Variable variable(String hint, Type type, boolean isSaved) {
    return isSaved ? names.temporary(hint, type) : names.unsaved(hint, type);
  }

  private static Stmt.@Nullable Close closeIn(Stmt.Block finalizer) {
    List<Stmt> statements = finalizer.statements();
    return statements.size() == 1 && statements.get(0) instanceof Stmt.Close close ? close : null;
  }

  /**
   * The jump that is made after the clean-up. As in javac's code, the line of a {@code return}
   * comes before the clean-up, and that of a {@code break} or {@code continue} after it.
   */
  private Stmt.Jump replayOf(Stmt.Jump jump) {
    return jump.target() == Target.METHOD
        ? jump.withLine(null).withValue(jump.value() == null ? null : Code.of(result))
        : jump;
  }

  private Stmt postpone(Stmt.Jump jump, Endings endings, Target end) {
    Stmt.Jump replay = replayOf(jump);
    Part.Line line = replay.line() == null ? jump.line() : Part.Line.NONE;
    List<Stmt> steps = new ArrayList<>();
    if (jump.value() != null && !jump.value().equals(replay.value())) {
      usesResult = true;
      steps.add(Stmt.assign(result, jump.value().from(line)));
      line = null;
    }
    if (endings.areRecorded()) {
      steps.add(endings.record(replay, line));
      line = null;
    }
    steps.add(jump.redirect(end).withLine(line));
    return new Stmt.Sequence(steps);
  }

  private static Set<Target> targetsIn(Stmt root) {
    return find(Stmt.Breakable.class, root).stream()
        .map(Stmt.Breakable::target)
        .collect(Collectors.toCollection(HashSet::new));
  }
}
