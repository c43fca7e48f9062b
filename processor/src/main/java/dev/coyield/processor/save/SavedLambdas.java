package dev.coyield.processor.save;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.SavePlan;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Moves each lambda and method reference into a static method that takes what it captures, so that
 * a saved game can make it again.
 *
 * <pre>{@code
 * Wait.until(() -> gold >= price)   →  Wait.until(lambda0(self, price))
 * after(door()::isOpen)             →  after(lambda1(self.door()))
 *
 * static BooleanSupplier lambda0(Quests self, int price) { wrap(() -> self.gold >= price) }
 * static BooleanSupplier lambda1(Door receiver)          { wrap(receiver::isOpen) }
 * }</pre>
 *
 * <p>One whose types no source can spell, or whose call could then choose another overload, stays
 * as it is, and a snapshot holds it by reference. So does one that only the JDK will call.
 */
final class SavedLambdas {
  /** A lambda that has moved, with the origin of each thing that it captures. */
  record Moved(TreePath path, SavePlan.Lambda lambda, List<Origin> origins) {}

  /** A local, or the receiver of a method reference. With neither, it is {@code this}. */
  record Origin(@Nullable Element local, @Nullable TreePath receiver) {}

  /** A parameter of a factory, and the argument for it where the lambda was. */
  private record Capture(Origin origin, Variable parameter, Code argument) {}

  private final Body body;
  private final Javac javac;
  private final @Nullable Variable self;
  private final Wrappers wrappers;
  private final Map<Tree, String> warnings;
  private final Function<String, Code> callee;
  private final List<Moved> moved = new ArrayList<>();
  private final Set<Tree> staying = new HashSet<>();

  SavedLambdas(
      Body body,
      @Nullable Variable self,
      Wrappers wrappers,
      Map<Tree, String> warnings,
      Function<String, Code> callee) {
    this.body = body;
    this.javac = body.javac();
    this.self = self;
    this.wrappers = wrappers;
    this.warnings = warnings;
    this.callee = callee;
  }

  static boolean isLambda(Tree tree) {
    return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
  }

  /** The lambdas under a tree, or the tree itself, without those inside them. */
  static List<TreePath> outermostIn(TreePath root) {
    List<TreePath> found = new ArrayList<>();
    TreeWalk.walk(root, path -> !(isLambda(path.getLeaf()) && found.add(path)));
    return found;
  }

  /** In the order of their numbers. */
  List<Moved> moved() {
    return moved;
  }

  /** Returns the call that takes the lambda's place, or null if it has to stay. */
  @Nullable Code move(TreePath path, Copier copier) {
    if (isCalledByTheJdk(path)) {
      return null;
    }
    List<TypeMirror> interfaces = interfacesOf(path);
    Type type = body.projection().exactly(interfaces.get(0));
    TreePath receiver = receiverOf(path);
    Type receiverType = receiver == null ? null : receiverTypeOf(receiver);
    List<VariableElement> locals =
        path.getLeaf() instanceof LambdaExpressionTree
            ? List.copyOf(Locals.freeIn(path, javac))
            : List.of();
    boolean canMove =
        type != null
            && (receiver == null || receiverType != null)
            && locals.stream().allMatch(local -> body.projection().exactly(local.asType()) != null)
            && !isResultOfOneThatStays(path)
            && !new Overloads(javac).dependOn(path);
    SavePlan.Wrapper wrapper = canMove ? wrapperFor(interfaces) : null;
    if (type == null || wrapper == null) {
      stay(path);
      return null;
    }

    List<Capture> captures = new ArrayList<>();
    List<Variable> constants = new ArrayList<>();
    for (VariableElement local : locals) {
      Capture capture = capture(local, path);
      if (capture.parameter().constant() == null) {
        captures.add(capture);
      } else {
        constants.add(capture.parameter());
      }
    }
    if (receiver != null && receiverType != null) {
      passReceiver(receiver, receiverType, copier, captures);
    }
    Code code = copier.rebound(path);
    if (self != null && code.parts().stream().anyMatch(this::isSelf)) {
      captures.add(
          0,
          new Capture(new Origin(null, null), self, Code.of(new Part.Use(self, accessAt(path)))));
    }
    if (interfaces.size() > 1) {
      code = Code.of("(", new Type.Intersection(spelled(interfaces)), ") ", code);
    }
    return call(path, type, wrapper, captures, constants, code);
  }

  private Code call(
      TreePath path,
      Type type,
      SavePlan.Wrapper wrapper,
      List<Capture> captures,
      List<Variable> constants,
      Code code) {
    int firstLine = body.line(path.getLeaf());
    int lastLine = body.method().userLine(body.end(path.getLeaf()) - 1);
    SavePlan.Lambda lambda =
        new SavePlan.Lambda(
            body.names().fresh("lambda" + moved.size()),
            type,
            wrapper,
            captures.stream().map(Capture::parameter).toList(),
            constants,
            body.names().fresh("body" + moved.size()),
            code.from(new Part.Line(firstLine)));
    moved.add(new Moved(path, lambda, captures.stream().map(Capture::origin).toList()));
    return Code.of(
        callee.apply(lambda.factory()),
        "(",
        Code.join(", ", captures.stream().map(Capture::argument).toList()),
        ")",
        lastLine == firstLine ? Code.EMPTY : new Part.Line(lastLine));
  }

  /** Whether it goes to a method such as {@code filter}, which never hands it back. */
  private boolean isCalledByTheJdk(TreePath lambda) {
    TreePath call = lambda.getParentPath();
    if (!(call.getLeaf() instanceof MethodInvocationTree invocation
        && javac.element(call) instanceof ExecutableElement method
        && !method.isVarArgs()
        && Javac.classOf(method).getQualifiedName().toString().startsWith("java."))) {
      return false;
    }
    int index = invocation.getArguments().indexOf(lambda.getLeaf());
    return method.getParameters().get(index).asType().getKind() == TypeKind.DECLARED;
  }

  /** The functional interface, and then the markers that a cast adds to it. */
  private List<TypeMirror> interfacesOf(TreePath lambda) {
    TypeMirror type = javac.type(lambda);
    if (type.getKind() != TypeKind.INTERSECTION
        || !(Overloads.valueAround(lambda).getParentPath().getLeaf() instanceof TypeCastTree)) {
      return List.of(type);
    }
    List<TypeMirror> bounds = new ArrayList<>(((IntersectionType) type).getBounds());
    bounds.removeIf(bound -> !elementOf(bound).getKind().isInterface());
    bounds.sort(Comparator.comparing(bound -> wrappers.methodOf(elementOf(bound)) == null));
    return bounds;
  }

  private SavePlan.@Nullable Wrapper wrapperFor(List<TypeMirror> interfaces) {
    boolean areMarkers =
        interfaces.stream()
            .skip(1)
            .allMatch(
                marker ->
                    body.projection().exactly(marker) != null
                        && wrappers.methodOf(elementOf(marker)) == null);
    return areMarkers
        ? wrappers.of(interfaces.stream().map(this::elementOf).toList(), body.projection())
        : null;
  }

  private TypeElement elementOf(TypeMirror type) {
    return (TypeElement) javac.types().asElement(type);
  }

  private List<Type> spelled(List<TypeMirror> types) {
    return types.stream().map(body.projection()::of).toList();
  }

  /** The expression before {@code ::}, if its value has to be captured. */
  private @Nullable TreePath receiverOf(TreePath path) {
    if (!(path.getLeaf() instanceof MemberReferenceTree reference)) {
      return null;
    }
    TreePath qualifier = new TreePath(path, reference.getQualifierExpression());
    boolean isValue =
        switch (qualifier.getLeaf().getKind()) {
          case PARAMETERIZED_TYPE, ANNOTATED_TYPE, ARRAY_TYPE -> false;
          case IDENTIFIER, MEMBER_SELECT ->
              javac.element(qualifier) instanceof VariableElement
                  && !isThisOrSuper(qualifier.getLeaf())
                  && !Locals.isStaticFinalField(qualifier, javac);
          default -> true;
        };
    return isValue ? qualifier : null;
  }

  private static boolean isThisOrSuper(Tree name) {
    CharSequence last =
        name instanceof MemberSelectTree select
            ? select.getIdentifier()
            : ((IdentifierTree) name).getName();
    return Set.of("this", "super").contains(last.toString());
  }

  private @Nullable Type receiverTypeOf(TreePath receiver) {
    Type type = body.projection().of(receiver);
    return type instanceof Type.Inferred || type instanceof Type.Intersection ? null : type;
  }

  private void passReceiver(TreePath receiver, Type type, Copier copier, List<Capture> captures) {
    VariableElement local = Locals.at(TreeWalk.unwrap(receiver), javac);
    Origin origin = new Origin(local, local == null ? receiver : null);
    Variable parameter = body.names().temporary("receiver", type);
    copier.save(
        receiver.getLeaf(),
        code -> {
          captures.add(new Capture(origin, parameter, code));
          return Code.of(parameter);
        });
  }

  private Capture capture(VariableElement local, TreePath lambda) {
    Variable known = body.variable(local);
    Body.Renamed renamed = body.renamed().get(local);
    String userName = local.getSimpleName().toString();
    String name = known != null ? known.name() : renamed != null ? renamed.name() : userName;
    Object constant = local.getConstantValue();
    Variable parameter =
        new Variable(
            name,
            body.projection().of(local.asType()),
            Variable.Role.PARAMETER,
            constant == null ? null : javac.elements().getConstantExpression(constant));
    Object argument = known == null ? name : new Part.Use(known, accessAt(lambda));
    return new Capture(new Origin(local, null), parameter, Code.of(argument));
  }

  private boolean isSelf(Part part) {
    return part instanceof Part.Use use && use.variable() == self;
  }

  /** In another lambda, and in a guard that does not suspend, a variable must never change. */
  private Part.Access accessAt(TreePath lambda) {
    for (TreePath path = lambda;
        path.getLeaf() != body.method().code().getLeaf();
        path = path.getParentPath()) {
      Tree parent = path.getParentPath().getLeaf();
      if (parent instanceof LambdaExpressionTree
          || (parent instanceof CaseTree
              && TreeWalk.isGuard(path)
              && !body.suspends(path.getLeaf()))) {
        return Part.Access.CAPTURE;
      }
    }
    return Part.Access.READ;
  }

  /**
   * The outer lambda may take part in inference and overloading through the shape of its result.
   */
  private boolean isResultOfOneThatStays(TreePath lambda) {
    TreePath user = Overloads.valueAround(lambda).getParentPath();
    if (user.getLeaf() instanceof ReturnTree) {
      while (!(user.getLeaf() instanceof LambdaExpressionTree
          || user.getLeaf() instanceof MethodTree)) {
        user = user.getParentPath();
      }
    }
    return staying.contains(user.getLeaf());
  }

  private void stay(TreePath lambda) {
    staying.add(lambda.getLeaf());
    TreePath user = Overloads.valueAround(lambda).getParentPath();
    boolean mayBeHeld =
        user.getLeaf() instanceof VariableTree
            || user.getLeaf() instanceof AssignmentTree
            || (user.getLeaf() instanceof MethodInvocationTree
                && javac.supertype(javac.type(user), "dev.coyield.Awaitable") != null);
    if (mayBeHeld) {
      warnings.put(
          lambda.getLeaf(),
          "This lambda cannot be written to a saved game, because generated code cannot spell its"
              + " types or keep its overload. Put it in a variable first, and give that, and what it"
              + " captures, a type without wildcards.");
    }
  }
}
