package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets a resume find its way back. {@code at} is 0 while the user's code runs, and k while the
 * machine seeks point k; no code of the user's runs while it seeks.
 *
 * <pre>{@code
 * while (c) {      →  while (at != 0 || c) {
 *   a; yield #1;        if (at == 0) { a; return suspend(1); }
 *   b;                  at = 0; b;
 * }                   }
 * }</pre>
 *
 * <p>A block with several suspensions of its own becomes a {@code switch (at)}.
 */
final class Guards extends Rewriter {
  private static final int MIN_POINTS_FOR_SWITCH = 3;
  private static final int LABELS_PER_LINE = 16;

  private final String at;
  private final List<Machine.Point> points;
  private final Suspensions suspensions = new Suspensions();
  private final List<Stmt> saves = new ArrayList<>();
  private int enclosingFinalizers;

  /** Statements that a resume enters for the given points, or that only running code reaches. */
  private record Step(List<Integer> entries, Stmt body, Stmt original) {}

  Guards(String at, List<Machine.Point> points) {
    this.at = at;
    this.points = points;
  }

  /** Guards a method's body, and ends it for javac, which cannot see that it always returns. */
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
      return block(run.body()).contents();
    } else if (statement instanceof Stmt.Suspend suspend) {
      return suspend(suspend);
    } else if (!suspensions.in(statement)) {
      return statement.rebuild(this);
    } else if (statement instanceof Stmt.Block block) {
      return block.statements().get(block.statements().size() - 1) instanceof Stmt.Suspend
          ? block.rebuild(this)
          : guardSteps(block);
    } else if (statement instanceof Stmt.If choice) {
      return new Stmt.If(condition(choice), block(choice.then()), block(choice.otherwise()));
    } else if (statement instanceof Stmt.Loop loop && loop.condition() != null) {
      if (endsInItsOnlyElement(loop)) {
        return withoutBackEdge(loop);
      }
      Code condition = Code.of(at, " != 0 || ", loop.condition().asCondition());
      return new Stmt.Loop(loop.target(), condition, block(loop.body()), loop.updates());
    } else if (statement instanceof Stmt.Switch choice) {
      return choice(choice);
    } else if (statement instanceof Stmt.Try attempt && attempt.finalizer() != null) {
      enclosingFinalizers++;
      Stmt.Try guarded = (Stmt.Try) attempt.rebuild(this);
      enclosingFinalizers--;
      Stmt unlessSuspending = Stmt.when(Code.of(at, " == 0"), requireNonNull(guarded.finalizer()));
      return new Stmt.Try(guarded.body(), guarded.catches(), Stmt.Block.of(unlessSuspending));
    }
    return statement.rebuild(this);
  }

  /** Whether a generator's loop yields once a round, as the last thing that the user wrote. */
  private static boolean endsInItsOnlyElement(Stmt.Loop loop) {
    List<Stmt> items = loop.body().statements();
    return items.size() == 2
        && items.get(0) instanceof Stmt.Run round
        && round.suspension() != null
        && round.suspension().method().startsWith("emit")
        && partsOf(items.get(1)).stream().noneMatch(Part.Line.class::isInstance)
        && jumpsIn(loop).stream().noneMatch(jump -> jump.target() == loop.target());
  }

  /**
   * Finishes the last round before the loop, not in it. The loop then never repeats within one
   * resume, so HotSpot compiles a plain branch, which halves the time for each element.
   */
  private Stmt withoutBackEdge(Stmt.Loop loop) {
    List<Stmt> items = loop.body().statements();
    Stmt finishRound =
        Stmt.when(
            Code.of(at, " != 0"),
            reset(),
            statement(items.get(1)),
            new Stmt.Sequence(loop.updates()));
    return Stmt.sequence(
        finishRound,
        new Stmt.Loop(
            loop.target(), loop.condition(), Stmt.Block.of(statement(items.get(0))), List.of()));
  }

  private Stmt reset() {
    return new Stmt.Eval(Code.of(at, " = 0"));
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

  /** A resume enters at the stored selector's label, and may have to fall through from there. */
  private Stmt choice(Stmt.Switch choice) {
    List<Stmt.Case> cases = new ArrayList<>();
    for (Stmt.Case arm : choice.cases()) {
      Stmt.Block body = block(arm.body());
      int last = suspensions.lastPoint(arm.body());
      if (!choice.arrows()
          && last < suspensions.lastPoint(choice)
          && !body.statements().isEmpty()
          && Reachability.completes(arm.body())) {
        body = Stmt.Block.of(Stmt.when(upTo(last), body));
      }
      cases.add(arm.withBody(body));
    }
    return choice.with(choice.selector(), cases);
  }

  private Code upTo(int point) {
    return Code.of(at, point == 0 ? " == " : " <= ", point);
  }

  private Stmt suspend(Stmt.Suspend suspend) {
    Code operand = suspend.operand() == null ? Code.EMPTY : Code.of(", ", suspend.operand());
    Code call =
        Code.of(
            new Part.Line(suspend.line()), suspend.method(), "(", suspend.point(), operand, ")");
    Part where = new Part.Location(suspend.line());
    if (saves.isEmpty()) {
      // A finally tells a suspension from a real exit by `at`.
      String store = enclosingFinalizers > 0 ? at + " = " : "";
      return new Stmt.Copied(Code.of("return ", store, call, ";", where), false);
    }
    return Stmt.sequence(
        new Stmt.Copied(Code.of(at, " = ", call, ";", where), true),
        new Stmt.Sequence(List.copyOf(saves)),
        new Stmt.Copied(Code.of("return ", at, ";"), false));
  }

  private Stmt guardSteps(Stmt.Block block) {
    int outerSaves = saves.size();
    List<Step> steps = new ArrayList<>();
    int ownPoints = 0;
    boolean declaresInTheOpen = false;
    Stmt.Suspend previous = null;
    for (Stmt item : block.statements()) {
      if (item instanceof Stmt.Run run) {
        steps.add(runStep(run, previous));
        previous = run.suspension();
        ownPoints += previous == null ? 0 : 1;
      } else if (item instanceof Stmt.Unguarded open) {
        steps.add(new Step(List.of(), open.body().contents(), item));
        saves.addAll(open.saves());
        declaresInTheOpen = true;
      } else {
        steps.add(new Step(pointsIn(item), statement(item), item));
      }
    }
    saves.subList(outerSaves, saves.size()).clear();
    return ownPoints >= MIN_POINTS_FOR_SWITCH && !declaresInTheOpen
        ? asSwitch(steps, suspensions.lastPoint(block))
        : asIfs(steps, suspensions.lastPoint(block));
  }

  private Step runStep(Stmt.Run run, Stmt.@Nullable Suspend resumed) {
    Stmt body = statement(run);
    if (resumed == null) {
      return new Step(List.of(), body, run);
    }
    boolean readsAt = points.get(resumed.point() - 1).inTry() || !onlyReturns(body);
    return new Step(List.of(resumed.point()), readsAt ? Stmt.sequence(reset(), body) : body, run);
  }

  private static boolean onlyReturns(Stmt body) {
    return jumpsIn(body).stream().allMatch(jump -> jump.target() == Target.METHOD)
        && !Reachability.completes(body);
  }

  private static List<Stmt.Jump> jumpsIn(Stmt root) {
    return find(Stmt.Jump.class, root);
  }

  private static List<Integer> pointsIn(Stmt compound) {
    return find(Stmt.Suspend.class, compound).stream().map(Stmt.Suspend::point).toList();
  }

  private Stmt asIfs(List<Step> steps, int lastPoint) {
    List<Stmt> statements = new ArrayList<>();
    int passed = 0;
    for (Step step : steps) {
      int own = step.entries().isEmpty() ? 0 : step.entries().get(step.entries().size() - 1);
      passed = Math.max(passed, own);
      Stmt.Block body = Stmt.Block.of(step.body());
      if (passed == lastPoint
          || body.statements().isEmpty()
          || step.original() instanceof Stmt.Unguarded
          || step.original() instanceof Stmt.Comment) {
        statements.add(step.body());
      } else {
        boolean isRun = step.original() instanceof Stmt.Run;
        statements.add(Stmt.when(isRun ? Code.of(at, " == ", own) : upTo(own), body));
      }
    }
    return new Stmt.Block(statements);
  }

  private Stmt asSwitch(List<Step> steps, int lastPoint) {
    List<List<Integer>> labels = new ArrayList<>(List.of(new ArrayList<>(List.of(0))));
    List<List<Stmt>> bodies = new ArrayList<>(List.of(new ArrayList<>()));
    List<Stmt> comments = new ArrayList<>();
    for (Step step : steps) {
      if (step.original() instanceof Stmt.Comment) {
        comments.add(step.body());
        continue;
      }
      if (!step.entries().isEmpty() && !bodies.get(0).isEmpty()) {
        labels.add(new ArrayList<>());
        bodies.add(new ArrayList<>());
      }
      labels.get(labels.size() - 1).addAll(step.entries());
      bodies.get(bodies.size() - 1).addAll(comments);
      bodies.get(bodies.size() - 1).add(Stmt.Block.of(step.body()));
      comments.clear();
    }
    List<Stmt.Case> cases = new ArrayList<>();
    for (int i = 0; i < labels.size(); i++) {
      Code label = labels.get(i).contains(lastPoint) ? Code.of("default") : caseOf(labels.get(i));
      cases.add(new Stmt.Case(label, null, new Stmt.Block(bodies.get(i))));
    }
    return Stmt.Block.of(
        new Stmt.Switch(
            Target.unlabelled("steps"),
            Code.of(at),
            KnownTypes.INT,
            Stmt.Matching.CONSTANTS_AND_DEFAULT,
            false,
            cases),
        new Stmt.Sequence(comments));
  }

  private static Code caseOf(List<Integer> entries) {
    StringBuilder text = new StringBuilder("case " + entries.get(0));
    for (int i = 1; i < entries.size(); i++) {
      text.append(i % LABELS_PER_LINE == 0 ? ",\n    " : ", ").append(entries.get(i));
    }
    return Code.of(text);
  }
}
