package dev.coyield.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchSource;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Reads the statements that give up control: jumps, returns, yields and hand-overs. */
final class ExitReader {
  private final Body body;
  private final Javac javac;
  private final Copier copier;
  private final Flow flow;
  private final Operands operands;
  private final MadeGenerators generators;
  private final CoroutineKind kind;
  private final TypeMirror returnType;
  private final IdentityHashMap<Tree, Target> targets = new IdentityHashMap<>();

  ExitReader(
      Body body,
      Copier copier,
      Flow flow,
      Operands operands,
      MadeGenerators generators,
      CoroutineKind kind,
      TypeMirror returnType) {
    this.body = body;
    this.javac = body.javac();
    this.copier = copier;
    this.flow = flow;
    this.operands = operands;
    this.generators = generators;
    this.kind = kind;
    this.returnType = returnType;
    targets.put(body.method().path().getLeaf(), Target.METHOD);
  }

  /** Makes a statement that is taken apart known as a target, unless its label has done so. */
  Target register(Tree statement, Target target) {
    return targets.computeIfAbsent(statement, key -> target);
  }

  /** A jump in copied code stays text, unless it leaves that code. */
  @Nullable Code copiedJump(TreePath path) {
    Flow.Route route = Flow.route(path);
    if (!targets.containsKey(route.target())) {
      return null;
    }
    boolean needsLabel =
        route.left().stream()
            .map(TreePath::getLeaf)
            .anyMatch(
                tree ->
                    (Flow.isLoop(tree) || tree instanceof SwitchTree)
                        && !targets.containsKey(tree));
    boolean leavesTry =
        route.left().stream()
            .anyMatch(
                left ->
                    left.getLeaf() instanceof TryTree
                        ? !body.suspends(left.getLeaf())
                        : generators.closes(left) && !targets.containsKey(left.getLeaf()));
    boolean blocked = flow.isBlocked(route, tree -> !body.suspends(tree));
    return Code.of(new Part.Exit(jump(path), blocked, needsLabel, leavesTry));
  }

  Stmt jump(TreePath path) {
    Tree tree = path.getLeaf();
    Flow.Route route = Flow.route(path);
    Stmt.Jump jump =
        new Stmt.Jump(
            requireNonNull(targets.get(route.target())),
            tree instanceof ContinueTree,
            null,
            Flow.mayBeCancelled(route, generators::closes),
            new Part.Line(body.line(tree)));
    if (tree instanceof YieldTree yield) {
      return jump.withValue(operands.branch(new TreePath(path, yield.getValue())));
    }
    if (!(tree instanceof ReturnTree exit) || exit.getExpression() == null) {
      return jump;
    }
    TreePath value = TreeWalk.unwrap(new TreePath(path, exit.getExpression()));
    if (kind.returnsPlainly()) {
      return returning(value, jump);
    } else if (Marker.handsOver(path, javac)) {
      boolean emitsInALoop = kind.handingOver() == Suspension.HAND_OVER_ELEMENTS && isInTry(route);
      return emitsInALoop
          ? emitAll(value, jump, body.end(tree))
          : handOver(value, jump, body.end(tree));
    } else if (Marker.at(value, javac) == Marker.RESULT) {
      return jump.withValue(operandOf(value));
    }
    return jump;
  }

  /** Reads the expression that is the whole body of a block. */
  Stmt wholeBody(TreePath expression) {
    Stmt.Jump exit =
        Stmt.Jump.leave(Target.METHOD).withLine(new Part.Line(body.line(expression.getLeaf())));
    return kind.returnsItsExpression()
        ? returning(TreeWalk.unwrap(expression), exit)
        : expression(expression);
  }

  private Stmt returning(TreePath value, Stmt.Jump exit) {
    TypeMirror wanted = kind.elementOf(returnType, javac.types());
    return asInitialiser(copier.statement(value), wanted, "result", exit::withValue);
  }

  private Stmt handOver(TreePath value, Stmt.Jump exit, int site) {
    Code operand = copier.statement(value);
    List<Stmt> steps = new ArrayList<>();
    Types types = javac.types();
    // The declared type also chooses among the overloads, for a class that is two things at once.
    if (AwaitReader.needsTargetType(value, javac)
        || !types.isSameType(types.erasure(javac.type(value)), types.erasure(returnType))) {
      Variable next = body.names().temporary("next", body.projection().of(returnType));
      steps.add(new Stmt.Declare(next, operand));
      operand = Code.of(next);
    }
    steps.add(new Stmt.Suspend(kind.handingOver(), operand, body.line(value.getLeaf()), site));
    steps.add(kind.hasResult() ? exit.withValue(Code.of("awaited()")) : exit);
    return new Stmt.Sequence(steps);
  }

  /** Whether a jump starts where the machine has to hear of a stop or a failure. */
  private boolean isInTry(Flow.Route route) {
    return route.left().stream()
        .anyMatch(
            left ->
                generators.closes(left)
                    || (left.getParentPath().getLeaf() instanceof TryTree attempt
                        && (attempt.getFinallyBlock() != null
                            || !(left.getLeaf() instanceof CatchTree))));
  }

  /** An async generator that cannot make way for another passes its elements on. */
  private Stmt emitAll(TreePath value, Stmt.Jump exit, int site) {
    TypeMirror declared = kind.elementOf(returnType, javac.types());
    Type type = declared == null ? KnownTypes.OBJECT : body.projection().of(declared);
    Part.Line line = new Part.Line(body.line(value.getLeaf()));
    Variable next = body.names().temporary("next", body.projection().of(returnType));
    Variable element = body.names().temporary("element", type);
    Stmt emit = new Stmt.Suspend(kind.emitting(), Code.of(element), line.number(), site);
    Stmt loop =
        new Stmt.Each(
            Target.unlabelled("loop"),
            element,
            Code.of(line, next),
            Type.of(KnownTypes.CURSOR, type),
            true,
            site,
            Stmt.Block.of(emit));
    return Stmt.sequence(
        new Stmt.Declare(next, copier.statement(value)),
        Stmt.when(Code.of(line, next, " != null").with(Code.Precedence.CONJUNCTION), loop),
        exit);
  }

  /** Reads an expression that stands as a statement. */
  Stmt expression(TreePath path) {
    Marker marker = Marker.at(path, javac);
    if (marker != Marker.YIELD && marker != Marker.YIELD_ALL && marker != Marker.EMIT) {
      return new Stmt.Eval(copier.statement(path));
    }
    int line = body.line(path.getLeaf());
    int site = body.end(path.getLeaf());
    if (((MethodInvocationTree) path.getLeaf()).getArguments().isEmpty()) {
      return new Stmt.Suspend(Suspension.YIELD, null, line, site);
    }
    TreePath operand = Marker.operandOf(path);
    if (marker == Marker.YIELD_ALL) {
      return new Stmt.Suspend(Suspension.EMIT_ALL, copier.statement(operand), line, site);
    }
    return kind.waits() && marker == Marker.YIELD
        ? wait(operand, line, site)
        : emit(operand, line, site);
  }

  /** The commonest waits pass their number, so that a loop on one allocates nothing. */
  private Stmt wait(TreePath operand, int line, int site) {
    if (operand.getLeaf() instanceof MethodInvocationTree
        && javac.element(operand) instanceof ExecutableElement method
        && Javac.isNamed(method.getEnclosingElement(), "dev.coyield.Wait")) {
      Suspension shortcut =
          Map.of("seconds(double)", Suspension.SLEEP, "frames(int)", Suspension.SKIP_FRAMES)
              .get(method.toString());
      if (shortcut != null) {
        return new Stmt.Suspend(shortcut, copier.statement(Marker.operandOf(operand)), line, site);
      }
    }
    return new Stmt.Suspend(Suspension.YIELD, operandOf(operand.getParentPath()), line, site);
  }

  /** The machine's methods know nothing of a type that only the marker's call gave its operand. */
  private Code operandOf(TreePath marker) {
    MethodInvocationTree call = (MethodInvocationTree) marker.getLeaf();
    TreePath operand = Marker.operandOf(marker);
    Code code = copier.statement(operand);
    boolean hasOwnTarget =
        !call.getTypeArguments().isEmpty()
            || (Marker.at(marker, javac) == Marker.RESULT
                && kind.elementOf(returnType, javac.types()) == null);
    if (!hasOwnTarget || !AwaitReader.needsTargetType(operand, javac)) {
      return code;
    }
    ExecutableType method =
        (ExecutableType) javac.type(new TreePath(marker, call.getMethodSelect()));
    Type target = body.projection().exactly(method.getParameterTypes().get(0));
    return target == null || target.equals(KnownTypes.OBJECT)
        ? code
        : Code.of(KnownTypes.STEPS, ".<", target, ">typed(", code, ")");
  }

  private Stmt emit(TreePath operand, int line, int site) {
    if (!(operand.getLeaf() instanceof AssignmentTree check)
        || !check.getVariable().toString().startsWith(ScratchSource.ELEMENT)) {
      return uncheckedEmit(operand, line, site);
    }
    Code value = copier.statement(new TreePath(operand, check.getExpression()));
    TypeMirror wanted = javac.type(new TreePath(operand, check.getVariable()));
    return asInitialiser(
        value, wanted, "element", code -> new Stmt.Suspend(kind.emitting(), code, line, site));
  }

  /** The scratch source has no check for a call that a static import has left without its class. */
  private Stmt uncheckedEmit(TreePath operand, int line, int site) {
    TypeMirror wanted = kind.elementOf(returnType, javac.types());
    if (wanted != null && !javac.types().isAssignable(javac.type(operand), wanted)) {
      throw new Unsupported(
          operand.getLeaf(),
          "This is no element of type "
              + wanted
              + " as it stands. Convert it, or write the call as Co."
              + kind.elementMarker()
              + "(...), which gives it that target type.");
    }
    return new Stmt.Suspend(kind.emitting(), copier.statement(operand), line, site);
  }

  /** An argument is not narrowed as an initialiser is, so a constant goes through a variable. */
  private Stmt asInitialiser(
      Code value, @Nullable TypeMirror wanted, String hint, Function<Code, Stmt> use) {
    if (wanted == null
        || Stream.of("java.lang.Byte", "java.lang.Short", "java.lang.Character")
            .noneMatch(box -> Javac.isNamed(javac.types().asElement(wanted), box))) {
      return use.apply(value);
    }
    Variable narrowed = body.names().temporary(hint, body.projection().of(wanted));
    return Stmt.sequence(new Stmt.Declare(narrowed, value), use.apply(Code.of(narrowed)));
  }
}
