package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets a resume find its way back. {@code at} is 0 while the user's code runs, and k while the
 * machine seeks point k. On that way it runs no code of the user's, and tests nothing but {@code
 * at}.
 *
 * <pre>{@code
 * while (c) {      →  while (at != 0 || c) {
 *   a; yield #1;        if (at == 0) { a; return suspend(1); }
 *   b;                  at = 0; b;
 * }                   }
 * }</pre>
 *
 * <p>This class guards the heads of compound statements, and {@link GuardedBlock} the statements of
 * a block.
 */
final class ResumeDispatch extends Rewriter {
  private final String at;
  private final List<Machine.Point> points;
  private final Suspensions suspensions = new Suspensions();

  ResumeDispatch(String at, List<Machine.Point> points) {
    this.at = at;
    this.points = points;
  }

  /** Guards a method's body, and ends it for javac, which may not see that it always returns. */
  Stmt.Block guardMethod(Stmt.Block body) {
    return Stmt.Block.of(
        block(body).contents(),
        Stmt.throwing(Code.of("new ", KnownTypes.ASSERTION_ERROR, "(\"unreachable\")")));
  }

  @Override
  public Code code(Code code) {
    return code;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Run run) {
      return new Stmt.Sequence(each(run.body().statements()));
    } else if (statement instanceof Stmt.Suspend suspend) {
      return suspend(suspend);
    } else if (statement instanceof Stmt.Switch choice) {
      return withPointsAsLabels(choice);
    } else if (!suspensions.in(statement)) {
      return statement.rebuild(this);
    } else if (statement instanceof Stmt.Block block) {
      GuardedBlock guarded = new GuardedBlock(at);
      addItems(block, guarded, false);
      return guarded.build();
    } else if (statement instanceof Stmt.If choice) {
      return new Stmt.If(condition(choice), block(choice.then()), block(choice.otherwise()));
    } else if (statement instanceof Stmt.Loop loop && loop.condition() != null) {
      Code condition = Code.of(at, " != 0 || ", loop.condition().asCondition());
      return new Stmt.Loop(loop.target(), condition, block(loop.body()), loop.updates());
    }
    return statement.rebuild(this);
  }

  /**
   * Adds the items of a block. An inner block's items share the guards of the outer one, with
   * braces around each run to keep its locals to itself.
   */
  private void addItems(Stmt.Block block, GuardedBlock guarded, boolean isInner) {
    Stmt.Suspend previous = null;
    for (Stmt item : block.statements()) {
      if (item instanceof Stmt.Comment) {
        guarded.addComment(item);
      } else if (item instanceof Stmt.Run run) {
        Stmt body = isInner ? Stmt.Block.of(statement(run)) : statement(run);
        if (previous == null) {
          guarded.addRun(body);
        } else {
          guarded.addLanding(previous.point(), landing(previous, body));
        }
        previous = run.suspension();
      } else if (item instanceof Stmt.Unguarded open) {
        guarded.addUnguarded(open.body().contents(), isTransient(open));
      } else if (item instanceof Stmt.Block inner && !needsItsOwnScope(inner, guarded)) {
        addItems(inner, guarded, true);
      } else {
        guarded.addCompound(item, suspensions.lastPoint(item), statement(item));
      }
    }
  }

  private static boolean isTransient(Stmt.Unguarded open) {
    return open.body().statements().get(0) instanceof Stmt.Declare declare
        && declare.variable().role() == Variable.Role.TRANSIENT;
  }

  private static boolean needsItsOwnScope(Stmt.Block block, GuardedBlock outer) {
    return block.statements().stream()
        .anyMatch(
            item ->
                item instanceof Stmt.Unguarded open
                    && !(isTransient(open) && outer.hasRoomForTransients()));
  }

  /** The code after a point sets {@code at} to 0, unless it returns before any guard is reached. */
  private Stmt landing(Stmt.Suspend resumed, Stmt run) {
    boolean onlyReturns =
        !points.get(resumed.point() - 1).inTry()
            && !Reachability.completes(run)
            && find(Stmt.Jump.class, run).stream().allMatch(jump -> jump.target() == Target.METHOD);
    return onlyReturns ? run : Stmt.sequence(new Stmt.Eval(Code.of(at, " = 0")), run);
  }

  private Code condition(Stmt.If choice) {
    Code test = choice.condition().asCondition();
    if (!suspensions.in(choice.otherwise())) {
      return Code.of(at, " != 0 || ", test);
    } else if (!suspensions.in(choice.then())) {
      return Code.of(at, " == 0 && ", test);
    }
    return Code.of(at, " == 0 ? ", test, " : ", at, " <= ", suspensions.lastPoint(choice.then()));
  }

  /** On a resume the selector is {@code at}: see {@link SwitchLowering}. */
  private Stmt withPointsAsLabels(Stmt.Switch choice) {
    List<Stmt.Case> cases = new ArrayList<>();
    for (Stmt.Case arm : choice.cases()) {
      boolean isLast = cases.size() == choice.cases().size() - 1;
      boolean isDefault = isLast && choice.matching() != Stmt.Matching.CONSTANTS;
      Code labels = isDefault ? arm.labels() : GuardedBlock.withPoints(arm.labels(), arm.body());
      Stmt.Block body = block(arm.body());
      boolean mayFallThrough = !isLast && !choice.arrows();
      cases.add(
          new Stmt.Case(
              labels, null, mayFallThrough ? GuardedBlock.fallingThrough(body.contents()) : body));
    }
    return choice.with(choice.selector(), cases);
  }

  private static Stmt suspend(Stmt.Suspend suspend) {
    Code operand = suspend.operand() == null ? Code.EMPTY : Code.of(", ", suspend.operand());
    Code call = Code.of(suspend.kind().method(), "(/* point */ ", suspend.point(), operand, ")");
    return new Stmt.Copied(
        Code.of(suspend.mark(), "return ", call, ";", new Part.Location(suspend.line())), false);
  }
}
