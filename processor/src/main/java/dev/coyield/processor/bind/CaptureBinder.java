package dev.coyield.processor.bind;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Captured;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Layout;
import dev.coyield.processor.analyse.Providers;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the captures of what is compiled apart from the machine: a block in it, or a local
 * class that stays.
 *
 * <pre>{@code
 * Co.routine(() -> hp -= cost)      →   Shop_Coroutines.buyBlock(self, cost)
 * ui.launch(() -> hp -= cost)       →   ui.start(Shop_Coroutines.buyBlock(self, cost))
 * new Purse(3)                      →   new View.Purse(self, tax, 3)
 * new Listener() { ... }            →   new View.AnonymousListener(self, greeting)
 * }</pre>
 */
final class CaptureBinder {
  private final Body body;
  private final Javac javac;
  private final Copier copier;
  private final Receivers receivers;
  private final InnerClassBinder innerClasses;
  private final StandIns standIns;
  private final Layout layout;

  CaptureBinder(
      Body body,
      Copier copier,
      Receivers receivers,
      InnerClassBinder innerClasses,
      StandIns standIns) {
    this.body = body;
    this.javac = body.javac();
    this.copier = copier;
    this.receivers = receivers;
    this.innerClasses = innerClasses;
    this.standIns = standIns;
    this.layout = body.method().layout();
  }

  /** The code for a tree that is or makes such a thing, or else null. */
  @Nullable Code bind(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof MethodInvocationTree call) {
      LambdaExpressionTree block = Blocks.lambdaIn(call);
      return block != null && layout.isMachine(block) ? call(path, call) : null;
    } else if (tree instanceof ClassTree) {
      return layout.isApart(tree) ? Code.EMPTY : null;
    }
    Element constructor = javac.element(path);
    if (constructor == null
        || constructor.getKind() != ElementKind.CONSTRUCTOR
        || !layout.stays(Javac.classOf(constructor))) {
      return null;
    }
    TypeElement type = Javac.classOf(constructor);
    if (tree instanceof NewClassTree creation) {
      List<Code> arguments =
          creation.getArguments().stream()
              .map(each -> copier.statement(new TreePath(path, each)))
              .toList();
      return creation(path, type, arguments);
    }
    return Lambdas.forReference(path, body, names -> creation(path, type, names).captured());
  }

  private Code call(TreePath path, MethodInvocationTree call) {
    TreePath block =
        TreeWalk.unwrap(
            new TreePath(path, call.getArguments().get(call.getArguments().size() - 1)));
    TreePath callee = new TreePath(path, call.getMethodSelect());
    TreePath qualifier =
        callee.getLeaf() instanceof MemberSelectTree select
            ? new TreePath(callee, select.getExpression())
            : null;
    if (!Blocks.isLaunch(call)) {
      if (qualifier != null && !(javac.element(qualifier) instanceof TypeElement)) {
        throw new Unsupported(call, "Call routine on the class Co, not on an expression.");
      }
      return factoryCall(block);
    }
    Code scope = qualifier != null ? copier.copy(qualifier) : implicitScope(callee);
    List<Code> arguments = new ArrayList<>();
    if (call.getArguments().size() > 1) {
      arguments.add(copier.statement(new TreePath(path, call.getArguments().get(0))));
    }
    arguments.add(factoryCall(block));
    return Code.of(scope, ".start(", Code.join(", ", arguments), ")");
  }

  /** A subclass of the scheduler can call {@code launch} by its simple name. */
  private Code implicitScope(TreePath callee) {
    Element launch = requireNonNull(javac.element(callee));
    return receivers.instance(requireNonNull(receivers.providerOf(launch, callee)), callee);
  }

  private Code factoryCall(TreePath block) {
    Captured captures = Head.capturesOf(block, body.method(), javac);
    List<Code> arguments = new ArrayList<>();
    for (TypeElement instance : captures.instances()) {
      Code code = receivers.instance(instance, block);
      arguments.add(
          Javac.isEnumBody(instance)
              ? Code.of(standIns.view(instance, null).function(), "(", code, ")")
              : code);
    }
    captures.variables().forEach(variable -> arguments.add(use(variable, block)));
    // A capture of such a type adds a type parameter, for which no argument can be written.
    boolean hasOwnTypeParameter =
        captures.variables().stream()
            .anyMatch(
                each ->
                    body.projection().hasIntersectionArgument(each.asType())
                        || body.projection().of(each.asType()).approximated()
                            instanceof Type.Intersection);
    List<Type> typeArguments =
        hasOwnTypeParameter
            ? List.of()
            : new Providers(javac)
                .typeParametersAt(block).stream()
                    .map(each -> body.projection().signatures().read(each.asType()))
                    .toList();
    return Code.of(
        body.factories().callee(block.getLeaf(), typeArguments),
        "(",
        Code.join(", ", arguments),
        ")");
  }

  private Code creation(TreePath path, TypeElement type, List<?> declared) {
    Captured captures = standIns.shadows().staying().capturesOf(type);
    Tree qualifier =
        path.getLeaf() instanceof NewClassTree tree ? tree.getEnclosingExpression() : null;
    if (captures.isAmbiguous() || (qualifier != null && Javac.outer(type) == null)) {
      throw new Unsupported(
          path.getLeaf(),
          "A block shares this class with other code, and here it cannot be created with certainty. Make it a member class.");
    }
    List<Object> arguments = new ArrayList<>();
    captures.instances().forEach(instance -> arguments.add(receivers.instance(instance, path)));
    captures.variables().forEach(variable -> arguments.add(use(variable, path)));
    arguments.addAll(declared);
    Type.Declared spelled = spell(path, type);
    Object diamond = spelled.arguments().isEmpty() && isInferred(path, type) ? "<>" : "";
    Code list = Code.of(diamond, "(", Code.join(", ", arguments), ")");
    if (Javac.outer(type) == null) {
      return Code.of("new ", spelled, list);
    }
    Code outer =
        qualifier == null
            ? requireNonNull(innerClasses.implicitOuter(type, path))
            : innerClasses.asOuterOf(type, copier.copy(new TreePath(path, qualifier)));
    Code typeArguments =
        spelled.arguments().isEmpty()
            ? Code.EMPTY
            : Code.of("<", Code.join(", ", spelled.arguments()), ">");
    return Code.of(outer, ".new ", spelled.name().simpleName(), typeArguments, list);
  }

  /** The type that is created, without its arguments if those are left to inference. */
  private Type.Declared spell(TreePath path, TypeElement type) {
    Type exact =
        isInferred(path, type)
            ? null
            : body.projection()
                .exactly(
                    type.getTypeParameters().isEmpty()
                        ? type.asType()
                        : javac.type(
                            path.getLeaf() instanceof MemberReferenceTree reference
                                ? new TreePath(path, reference.getQualifierExpression())
                                : path));
    return (Type.Declared) (exact != null ? exact : body.projection().signatures().raw(type));
  }

  private static boolean isInferred(TreePath path, TypeElement type) {
    return !type.getTypeParameters().isEmpty()
        && (path.getLeaf() instanceof NewClassTree creation
            ? creation.getIdentifier() instanceof ParameterizedTypeTree name
                && name.getTypeArguments().isEmpty()
            : !(((MemberReferenceTree) path.getLeaf()).getQualifierExpression()
                instanceof ParameterizedTypeTree));
  }

  /** A variable that is declared in copied code is only text to lowering. */
  private Code use(VariableElement local, TreePath place) {
    Variable variable = body.variable(local);
    if (variable == null) {
      Body.Renamed renamed = body.renamed().get(local);
      return Code.of(renamed == null ? local.getSimpleName() : renamed.name());
    }
    return Code.of(
        new Part.Use(variable, mustBeFinal(place) ? Part.Access.CAPTURE : Part.Access.READ));
  }

  /** Like a lambda, a guard that does not suspend takes only variables that never change. */
  private boolean mustBeFinal(TreePath place) {
    return body.isInCopiedGuard(place) || body.isInClosure(place);
  }
}
