package dev.coyield.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.save.SaveableMethod;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.LocalClass;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Takes apart the statements that suspend, and copies the others. */
final class StatementReader {
  private final Body body;
  private final Javac javac;
  private final CoroutineKind kind;
  private final Copier copier;
  private final Flow flow;
  private final ExitReader exits;
  private final Operands operands;
  private final AwaitReader awaits;
  private final BlockReader blocks;
  private final MadeGenerators generators;
  private final ForEachReader forEach;
  private final @Nullable SaveableMethod saveable;

  StatementReader(
      Body body,
      StandIns standIns,
      @Nullable Variable self,
      CoroutineKind kind,
      TypeMirror returnType,
      @Nullable SaveableMethod saveable) {
    this.saveable = saveable;
    this.body = body;
    this.kind = kind;
    this.javac = body.javac();
    this.copier = new Copier(body, standIns, self, this::takeApart);
    this.flow = new Flow(javac);
    this.generators = new MadeGenerators(body, saveable != null);
    this.operands = new Operands(body, copier, saveable);
    this.exits = new ExitReader(body, copier, flow, operands, generators, kind, returnType);
    this.awaits =
        new AwaitReader(
            body,
            copier,
            operands,
            new InitialisationOrder(body, standIns),
            this::switchExpression);
    this.blocks = new BlockReader(body, copier, this::read);
    this.forEach = new ForEachReader(body, copier, blocks, generators);
  }

  private @Nullable Code takeApart(TreePath copied) {
    Tree tree = copied.getLeaf();
    if (Flow.isJump(tree)) {
      return exits.copiedJump(copied);
    }
    if (tree instanceof StatementTree
        && !(copied.getParentPath().getLeaf() instanceof LabeledStatementTree)
        && Flow.isLoop(Flow.unlabelled(copied).getLeaf())
        && !body.isInClosure(copied)) {
      TreePath loop = Flow.unlabelled(copied);
      if (Flow.bindsOnExit(loop.getLeaf())) {
        return Code.of(new Part.BindingLoop(copier.rebound(copied), flow.completes(copied)));
      } else if (generators.closes(loop)) {
        return forEach.copyClosing(copied);
      }
    }
    Code lambda = saveable == null ? null : saveable.lambda(copied, copier);
    if (lambda != null) {
      return lambda;
    }
    return tree instanceof ExpressionTree && body.suspends(tree) ? awaits.read(copied) : null;
  }

  /** Reads the body of a method or of a lambda. */
  Stmt.Block readBody() {
    TreePath code = body.method().code();
    Tree tree = code.getLeaf();
    Stmt.Block statements =
        tree instanceof BlockTree
            ? blocks.read(code.getParentPath(), tree)
            : Stmt.Block.of(exits.wholeBody(code));
    if (!kind.returnsPlainly()) {
      return statements;
    }
    // Control may run off the end of a block. If it cannot, lowering prunes this return.
    Part.Line end = new Part.Line(body.method().userLine(body.end(tree) - 1));
    return Stmt.Block.of(statements.contents(), Stmt.Jump.leave(Target.METHOD).withLine(end));
  }

  private Stmt read(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof VariableTree variable) {
      return declaration(path, variable);
    } else if (tree instanceof ClassTree) {
      LocalClass declared = new LocalClass(body.start(tree));
      body.projection().localClasses().put(requireNonNull(javac.element(path)), declared);
      return new Stmt.DeclareClass(declared, copier.statement(path));
    } else if (tree instanceof ExpressionStatementTree statement) {
      return exits.expression(new TreePath(path, statement.getExpression()));
    } else if (Flow.isJump(tree)) {
      return exits.jump(path);
    } else if (staysWhole(path)) {
      return new Stmt.Copied(copier.statement(path), flow.completes(path));
    } else if (tree instanceof BlockTree) {
      return blocks.read(path.getParentPath(), tree);
    } else if (tree instanceof IfTree choice) {
      return new Stmt.If(
          head(path, choice.getCondition()),
          blocks.read(path, choice.getThenStatement()),
          blocks.read(path, choice.getElseStatement()));
    } else if (tree instanceof LabeledStatementTree labelled) {
      return labelled(path, labelled);
    } else if (Flow.isLoop(tree)) {
      Stmt loop = loop(path, exits.register(tree, Target.unlabelled("loop")));
      return Flow.bindsOnExit(tree) ? new Stmt.BindingLoop(loop) : loop;
    } else if (tree instanceof SwitchTree choice) {
      return choice(
          path, choice.getExpression(), exits.register(tree, Target.unlabelled("cases")), null);
    } else if (tree instanceof TryTree attempt) {
      return attempt(path, attempt);
    } else if (tree instanceof AssertTree assertion) {
      return new Stmt.Assert(
          head(path, assertion.getCondition()),
          assertion.getDetail() == null ? null : head(path, assertion.getDetail()));
    }
    throw new Unsupported(
        tree,
        "A coroutine cannot suspend in this kind of statement. Move the suspension before it.");
  }

  /** Whether the statement suspends at most in what it evaluates first, and only once. */
  private boolean staysWhole(TreePath path) {
    Tree tree = path.getLeaf();
    if (!body.suspends(tree) || tree instanceof SynchronizedTree || tree instanceof ThrowTree) {
      return true;
    } else if (tree instanceof IfTree choice) {
      return !body.suspends(choice.getThenStatement()) && !body.suspends(choice.getElseStatement());
    } else if (tree instanceof SwitchTree choice) {
      return choice.getCases().stream().noneMatch(body::suspends);
    } else if (tree instanceof EnhancedForLoopTree loop) {
      return !body.suspends(loop.getStatement()) && generators.eachCall(path) == null;
    }
    return tree instanceof LabeledStatementTree labelled
        && staysWhole(new TreePath(path, labelled.getStatement()));
  }

  private Code head(TreePath statement, Tree expression) {
    return copier.statement(TreeWalk.unwrap(new TreePath(statement, expression)));
  }

  private Stmt.Declare declaration(TreePath path, VariableTree tree) {
    Variable variable = body.declare(path, Variable.Role.LOCAL);
    if (tree.getInitializer() == null) {
      return new Stmt.Declare(variable, null);
    }
    TreePath value = new TreePath(path, tree.getInitializer());
    Code code = operands.asExpression(value, copier.statement(value));
    boolean startsLater = body.line(value.getLeaf()) != body.line(tree);
    return new Stmt.Declare(
        variable, code.from(startsLater ? new Part.Line(body.line(tree)) : null));
  }

  private Stmt labelled(TreePath path, LabeledStatementTree tree) {
    Target target = exits.register(tree, Target.labelled(tree.getLabel().toString()));
    StatementTree inner = tree.getStatement();
    if (Flow.isLoop(inner) || inner instanceof SwitchTree) {
      exits.register(inner, target);
      return read(new TreePath(path, inner));
    }
    return new Stmt.Labelled(target, blocks.read(path, inner));
  }

  private Stmt loop(TreePath path, Target target) {
    Tree tree = path.getLeaf();
    if (tree instanceof WhileLoopTree loop) {
      return new Stmt.Loop(
          target,
          condition(path, loop.getCondition()),
          blocks.read(path, loop.getStatement()),
          List.of());
    } else if (tree instanceof DoWhileLoopTree loop) {
      Stmt.Block repeated = blocks.read(path, loop.getStatement());
      Code condition = condition(path, loop.getCondition());
      return condition == null
          ? new Stmt.Loop(target, null, repeated, List.of())
          : new Stmt.DoLoop(target, repeated, condition);
    } else if (tree instanceof ForLoopTree loop) {
      List<Stmt> steps = new ArrayList<>(readAll(path, loop.getInitializer()));
      Code condition = condition(path, loop.getCondition());
      List<Stmt> updates = readAll(path, loop.getUpdate());
      steps.add(new Stmt.Loop(target, condition, blocks.read(path, loop.getStatement()), updates));
      // Without a declaration there is no scope to end, and a binding may outlive the loop.
      return steps.get(0) instanceof Stmt.Declare
          ? new Stmt.Block(steps)
          : new Stmt.Sequence(steps);
    }
    return forEach.read(path, target);
  }

  private List<Stmt> readAll(TreePath parent, List<? extends StatementTree> trees) {
    return trees.stream().map(tree -> read(new TreePath(parent, tree))).toList();
  }

  private @Nullable Code condition(TreePath loop, @Nullable Tree condition) {
    return condition == null || flow.isTrue(loop, condition) ? null : head(loop, condition);
  }

  private Part switchExpression(TreePath path) {
    SwitchExpressionTree tree = (SwitchExpressionTree) path.getLeaf();
    Target exit = exits.register(tree, Target.unlabelled("chosen"));
    Stmt choice = choice(path, tree.getExpression(), Target.unlabelled("cases"), exit);
    return new Part.SwitchValue(choice, exit, body.projection().of(javac.type(path)));
  }

  /** Reads either kind of switch as a statement. Only an expression has an {@code exit}. */
  private Stmt choice(TreePath path, Tree selector, Target target, @Nullable Target exit) {
    Code selected = head(path, selector);
    List<Stmt.Case> cases = new ArrayList<>();
    boolean arrows = false;
    for (TreePath arm : Cases.of(path)) {
      CaseTree tree = (CaseTree) arm.getLeaf();
      Code labels = labels(arm);
      TreePath guard = Cases.guard(arm);
      Code test = guard == null ? null : condition(arm, guard.getLeaf());
      arrows = tree.getCaseKind() == CaseTree.CaseKind.RULE;
      Stmt.Block statements;
      if (!arrows) {
        statements = blocks.readGroup(arm, tree.getStatements());
      } else if (exit != null && tree.getBody() instanceof ExpressionTree value) {
        statements =
            Stmt.Block.of(
                Stmt.Jump.leave(exit).withValue(operands.branch(new TreePath(arm, value))));
      } else {
        statements = blocks.read(arm, tree.getBody());
      }
      cases.add(new Stmt.Case(labels, test, statements));
    }
    TreePath selectorPath = new TreePath(path, selector);
    Type type = body.projection().of(javac.type(selectorPath));
    return new Stmt.Switch(
        target, selected, type, Cases.matching(path, selectorPath, javac), arrows, cases);
  }

  private Code labels(TreePath arm) {
    List<TreePath> labels = Cases.labels(arm);
    if (labels.stream().allMatch(Cases::isDefault)) {
      return Code.of("default");
    }
    List<Code> each =
        labels.stream()
            .map(label -> Cases.isDefault(label) ? Code.of("default") : copier.statement(label))
            .toList();
    return Code.of("case ", Code.join(", ", each));
  }

  private Stmt attempt(TreePath path, TryTree tree) {
    Stmt.Block region = withResources(path, tree, 0);
    List<Stmt.Catch> catches = new ArrayList<>();
    for (CatchTree clause : tree.getCatches()) {
      TreePath clausePath = new TreePath(path, clause);
      TreePath parameter = new TreePath(clausePath, clause.getParameter());
      catches.add(
          new Stmt.Catch(
              copier.statement(new TreePath(parameter, clause.getParameter().getType())),
              body.declare(parameter, Variable.Role.BINDING),
              blocks.read(clausePath, clause.getBlock())));
    }
    Part.Line end = new Part.Line(body.method().userLine(body.end(tree) - 1));
    if (tree.getFinallyBlock() != null) {
      return new Stmt.Try(region, catches, blocks.read(path, tree.getFinallyBlock()), end);
    }
    return catches.isEmpty() ? region : new Stmt.Try(region, catches, null, end);
  }

  private Stmt.Block withResources(TreePath path, TryTree tree, int index) {
    if (index == tree.getResources().size()) {
      return blocks.read(path, tree.getBlock());
    }
    TreePath resource = new TreePath(path, tree.getResources().get(index));
    Stmt.Declare declared =
        resource.getLeaf() instanceof VariableTree variable
            ? declaration(resource, variable)
            : new Stmt.Declare(
                body.names().temporary("resource", body.projection().of(javac.type(resource))),
                copier.statement(resource));
    if (saveable != null) {
      saveable.noteResource(declared.variable(), resource.getLeaf());
    }
    int closingLine = body.method().userLine(body.end(tree.getBlock()) - 1);
    return Stmt.Block.of(
        new Stmt.Using(
            declared.variable(),
            requireNonNull(declared.value()),
            withResources(path, tree, index + 1),
            body.line(tree),
            closingLine));
  }
}
