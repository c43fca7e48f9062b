package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Purpose;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
 * <p>The record is saved in fields only if the clean-up itself suspends. A stop then waits for the
 * end of the outermost such block, whose own ending is recorded in the same way:
 *
 * <pre>{@code
 * F   →  try { F } catch (Throwable thrown) { failure2 = thrown; }
 *        if (stopHasCome()) { abandon(failure); abandon(failure2); return; }
 *        if (failure2 != null) throw failure2;
 * }</pre>
 */
final class Finalizers extends Rewriter {
  private final Names names;
  private final boolean cleanUpMayWait;
  private final boolean mayGiveAResource;
  private final Suspensions suspensions;
  private final Variable result;
  private boolean usesResult;
  private boolean inFinally;

  /**
   * Statements whose ending is recorded.
   *
   * @param run runs them, and goes on after itself however they end
   * @param replay throws their exception, or makes their jump
   * @param resource gives their result, if that may have to be closed
   */
  private record Recorded(Stmt run, Variable failure, Stmt replay, @Nullable Code resource) {}

  private Finalizers(Method method, Variable result, Suspensions suspensions) {
    this.names = method.names();
    this.cleanUpMayWait = method.kind().waits();
    this.mayGiveAResource = method.mayGiveAResource();
    this.suspensions = suspensions;
    this.result = result;
  }

  static Stmt.Block lower(Stmt.Block body, Method method) {
    Names names = method.names();
    Type resultType = method.elementType();
    Suspensions suspensions = new Suspensions();
    boolean isSaved =
        find(Stmt.Try.class, body).stream()
            .anyMatch(each -> each.finalizer() != null && suspensions.in(each.finalizer()));
    Variable result =
        new Variable(
            names.fresh("pendingResult"),
            resultType,
            isSaved ? Variable.Role.LOCAL : Variable.Role.TRANSIENT);
    Finalizers pass = new Finalizers(method, result, suspensions);
    Stmt safe = Trampolines.around(body, jump -> jump.target() == Target.METHOD, resultType, names);
    Stmt.Block lowered = pass.block(Stmt.Block.of(safe));
    Stmt declaration = new Stmt.Declare(result, isSaved ? null : Code.of("null"));
    return pass.usesResult ? Stmt.Block.of(declaration, lowered.contents()) : lowered;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (!(statement instanceof Stmt.Try attempt) || attempt.finalizer() == null) {
      return statement.rebuild(this);
    }
    Stmt.Block finalizer = attempt.finalizer();
    Stmt region =
        attempt.catches().isEmpty()
            ? block(attempt.body()).contents()
            : attempt.with(attempt.body(), attempt.catches(), null).rebuild(this);
    Recorded recorded =
        record(attempt, region, suspensions.in(finalizer) ? finalizer : null, jump -> true);
    return Stmt.Block.of(recorded.run(), cleanUp(attempt, finalizer, recorded), recorded.replay());
  }

  private Stmt cleanUp(Stmt.Try attempt, Stmt.Block finalizer, Recorded pending) {
    Variable failure = pending.failure();
    Stmt.Close close = attempt.close();
    if (close != null) {
      return new Stmt.Eval(Code.of("closeResource(", close.resource(), ", ", failure, ")"));
    }
    Stmt comment = new Stmt.Comment("// finally");
    if (!cleanUpMayWait || !suspensions.in(finalizer)) {
      return Stmt.sequence(comment, block(finalizer));
    }
    // A kill returns from inside the block, so the pending ending would never be replayed.
    Stmt killable =
        replaceJumps(
            closingWith(failure, finalizer),
            jump -> jump.equals(Stmt.Jump.STOP) ? Stmt.sequence(abandon(pending), jump) : jump);
    boolean isOutermost = !inFinally;
    inFinally = true;
    Stmt.Block lowered = block(Stmt.Block.of(killable));
    inFinally = !isOutermost;
    return Stmt.sequence(comment, isOutermost ? thenStop(attempt, lowered, pending) : lowered);
  }

  /** Tells a loop's cursor, if this is its clean-up, with which exception the loop is left. */
  private static Stmt closingWith(Variable failure, Stmt.Block finalizer) {
    List<Stmt> steps = new ArrayList<>(finalizer.statements());
    if (steps.get(0) instanceof Stmt.Suspend close && close.kind() == Suspension.CLOSE_LOOP) {
      steps.set(
          0, close.withOperand(Code.of(requireNonNull(close.operand()), ".close(", failure, ")")));
    }
    return new Stmt.Block(steps);
  }

  /** Lets a stop that has waited for the block take effect, however that ends. */
  private Stmt thenStop(Stmt.Try attempt, Stmt.Block finalizer, Recorded pending) {
    Set<Target> inside = targetsIn(finalizer);
    boolean jumpsOut =
        find(Stmt.Jump.class, finalizer).stream()
            .anyMatch(jump -> !inside.contains(jump.target()) && !jump.equals(Stmt.Jump.STOP));
    Recorded own = record(attempt, finalizer.contents(), null, jump -> jumpsOut);
    Stmt stop = Stmt.sequence(abandon(pending, own), Stmt.Jump.STOP);
    Code hasCome = Code.of(attempt.end(), "stopHasCome()").with(Code.Precedence.PRIMARY);
    // Saved games know the endings of a try around this one in order, so the stop's comes last.
    return Stmt.sequence(
        own.run(),
        jumpsOut
            ? new Stmt.If(hasCome.negated(), Stmt.Block.of(own.replay()), Stmt.Block.of(stop))
            : Stmt.sequence(Stmt.when(hasCome, stop), own.replay()));
  }

  /** Gives up the endings that a stop discards. They share one variable for a result. */
  private static Stmt abandon(Recorded... endings) {
    List<Stmt> steps = new ArrayList<>();
    for (Recorded each : endings) {
      steps.add(new Stmt.Eval(Code.of("abandon(", each.failure(), ")")));
    }
    Stream.of(endings)
        .map(Recorded::resource)
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(resource -> steps.add(new Stmt.Eval(Code.of("abandonResult(", resource, ")"))));
    return new Stmt.Sequence(steps);
  }

  /**
   * Records how a region ends.
   *
   * @param suspending what suspends before the replay, if anything does
   * @param chosen the jumps out of the region that have to wait for the replay
   */
  private Recorded record(
      Stmt.Try attempt,
      Stmt userRegion,
      Stmt.@Nullable Block suspending,
      Predicate<Stmt.Jump> chosen) {
    Variable thrown = names.temporary("thrown", KnownTypes.THROWABLE);
    Target end = Target.unlabelled("tryBlock");
    Set<Target> inside = targetsIn(userRegion);
    Predicate<Stmt.Jump> leaves = chosen.and(jump -> !inside.contains(jump.target()));
    Stmt region = Trampolines.around(userRegion, leaves, result.type(), names);
    inside.addAll(targetsIn(region));

    Endings endings =
        new Endings(
            find(Stmt.Jump.class, region).stream().filter(leaves).map(this::replayOf).toList(),
            Reachability.completes(Stmt.Block.of(region)),
            () -> variable("ending", KnownTypes.INT, suspending != null));
    Variable failure =
        suspending != null
            ? names.temporary("failure", KnownTypes.THROWABLE, pending(suspending, endings))
            : names.unsaved("failure", KnownTypes.THROWABLE);
    Stmt body =
        replaceJumps(region, jump -> leaves.test(jump) ? postpone(jump, endings, end) : jump);
    if (partsOf(region).stream()
        .anyMatch(part -> part instanceof Part.Exit exit && exit.leavesTry())) {
      // A jump that a copied finally calls off has recorded its ending already.
      body = Stmt.sequence(body, endings.recordNormal());
    }
    Stmt.Close close = attempt.close();
    Part.Line handler = close == null ? null : close.opening();
    Stmt.Catch any =
        new Stmt.Catch(
            Code.of(KnownTypes.THROWABLE).from(handler),
            thrown,
            Stmt.Block.of(Stmt.assign(failure, Code.of(thrown).from(handler))));
    Stmt guarded = attempt.with(Stmt.Block.of(body), List.of(any), null);
    Code failed = Code.of(attempt.end(), failure, " != null").with(Code.Precedence.CONJUNCTION);
    return new Recorded(
        Stmt.sequence(
            new Stmt.Declare(failure, Code.of("null")),
            endings.declaration(),
            LastBreaks.labelled(end, Stmt.Block.of(guarded))),
        failure,
        Stmt.sequence(
            Stmt.when(failed, Stmt.throwing(Code.of(attempt.end(), failure))),
            endings.replay(attempt.end())),
        mayGiveAResource && endings.includeResult() ? endings.pending(result) : null);
  }

  private Purpose pending(Stmt.Block finalizer, Endings endings) {
    List<Stmt.Suspend> points = find(Stmt.Suspend.class, finalizer);
    return new Purpose.PendingFailure(
        points.get(0).point(),
        suspensions.lastPoint(finalizer),
        endings.variable(),
        endings.names(),
        endings.includeResult() ? result : null,
        !completes(finalizer));
  }

  /** Whether a block can complete normally, given that a finally inside it may not. */
  private static boolean completes(Stmt.Block block) {
    Rewriter inLine =
        new Rewriter() {
          @Override
          public Stmt statement(Stmt original) {
            Stmt statement = original.rebuild(this);
            return statement instanceof Stmt.Try attempt && attempt.finalizer() != null
                ? Stmt.sequence(
                    attempt.with(attempt.body(), attempt.catches(), null), attempt.finalizer())
                : statement;
          }
        };
    return Reachability.completes(inLine.block(block));
  }

  private Variable variable(String hint, Type type, boolean isSaved) {
    return isSaved ? names.temporary(hint, type) : names.unsaved(hint, type);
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
