package dev.coyield.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Constants;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.save.SaveableMethod;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the operands that Java evaluates before a suspension, and the form to save each in. */
final class Operands {
  private final Body body;
  private final Javac javac;
  private final Copier copier;
  private final Constants constants;
  private final @Nullable SaveableMethod saveable;

  /** How an operand is used by the expression that it belongs to. */
  private enum Use {
    VALUE,
    /** javac unboxes it before it evaluates the next operand. */
    PRIMITIVE,
    RECEIVER,
    /** The enclosing instance of a {@code new}, which is checked for null at once. */
    OUTER
  }

  private record Operand(TreePath path, Use use) {}

  Operands(Body body, Copier copier, @Nullable SaveableMethod saveable) {
    this.saveable = saveable;
    this.body = body;
    this.javac = body.javac();
    this.copier = copier;
    this.constants = new Constants(javac);
  }

  void markThoseBeforeTheLastSuspension(TreePath expression) {
    List<Operand> operands = operandsOf(expression);
    int last = operands.size() - 1;
    while (last >= 0 && !body.suspends(operands.get(last).path().getLeaf())) {
      last--;
    }
    operands.subList(0, Math.max(0, last)).forEach(this::mark);
  }

  /** Marks the array and index, or the receiver, of something that is assigned to. */
  void markPlace(TreePath place) {
    operandsOf(place).forEach(this::mark);
  }

  private List<Operand> operandsOf(TreePath path) {
    Tree tree = path.getLeaf();
    List<Operand> operands = new ArrayList<>();
    BiConsumer<Tree, Use> add =
        (child, use) -> operands.add(new Operand(new TreePath(path, child), use));
    if (tree instanceof BinaryTree binary) {
      add.accept(binary.getLeftOperand(), unboxesLeft(path, binary) ? Use.PRIMITIVE : Use.VALUE);
      add.accept(binary.getRightOperand(), Use.VALUE);
    } else if (tree instanceof ArrayAccessTree access) {
      add.accept(access.getExpression(), Use.RECEIVER);
      add.accept(access.getIndex(), Use.PRIMITIVE);
    } else if (tree instanceof MemberSelectTree select) {
      add.accept(select.getExpression(), Use.RECEIVER);
    } else if (tree instanceof AssignmentTree assignment
        && body.suspends(assignment.getExpression())) {
      operands.addAll(operandsOf(TreeWalk.unwrap(new TreePath(path, assignment.getVariable()))));
      add.accept(assignment.getExpression(), Use.VALUE);
    } else if (tree instanceof MethodInvocationTree call) {
      operands.addAll(operandsOf(new TreePath(path, call.getMethodSelect())));
      addArguments(path, call.getArguments(), add);
    } else if (tree instanceof NewClassTree creation) {
      if (creation.getEnclosingExpression() != null) {
        add.accept(creation.getEnclosingExpression(), Use.OUTER);
      }
      addArguments(path, creation.getArguments(), add);
    } else if (tree instanceof NewArrayTree array) {
      array.getDimensions().forEach(size -> add.accept(size, Use.PRIMITIVE));
      if (array.getInitializers() != null) {
        Use use = useAs(((ArrayType) javac.type(path)).getComponentType());
        array.getInitializers().forEach(element -> add.accept(element, use));
      }
    }
    return operands;
  }

  private boolean unboxesLeft(TreePath path, BinaryTree binary) {
    if (binary.getKind() == Tree.Kind.EQUAL_TO || binary.getKind() == Tree.Kind.NOT_EQUAL_TO) {
      TypeMirror left = javac.type(new TreePath(path, binary.getLeftOperand()));
      return javac.type(new TreePath(path, binary.getRightOperand())).getKind().isPrimitive()
          && unboxed(left).getKind().isPrimitive();
    }
    return javac.type(path).getKind().isPrimitive();
  }

  private void addArguments(
      TreePath call, List<? extends Tree> arguments, BiConsumer<Tree, Use> add) {
    ExecutableElement method = (ExecutableElement) requireNonNull(javac.element(call));
    List<? extends VariableElement> parameters = method.getParameters();
    // The constructor of `outer.new Inner(...) { }` takes the enclosing instance first.
    int skipped =
        call.getLeaf() instanceof NewClassTree creation
                && creation.getClassBody() != null
                && creation.getEnclosingExpression() != null
            ? 1
            : 0;
    for (int i = 0; i < arguments.size(); i++) {
      int index = Math.min(i + skipped, parameters.size() - 1);
      TypeMirror parameter = parameters.get(index).asType();
      boolean spread = index == parameters.size() - 1 && i < arguments.size() - 1;
      add.accept(
          arguments.get(i),
          useAs(
              spread && parameter instanceof ArrayType array
                  ? array.getComponentType()
                  : parameter));
    }
  }

  private static Use useAs(TypeMirror destination) {
    return destination.getKind().isPrimitive() ? Use.PRIMITIVE : Use.VALUE;
  }

  private void mark(Operand operand) {
    TreePath path = operand.path();
    if (!isValue(path) || (saveable != null && saveable.isReadAgain(path))) {
      return;
    }
    TypeMirror type = javac.type(path);
    boolean unboxes = operand.use() == Use.PRIMITIVE && !type.getKind().isPrimitive();
    if (!unboxes && operand.use() != Use.OUTER && canWait(TreeWalk.unwrap(path))) {
      if (saveable != null) {
        saveable.noteWaiting(path);
      }
      return;
    }
    Type projected = unboxes ? body.projection().of(unboxed(type)) : body.projection().of(path);
    // An anonymous class that is only passed on needs its target type more than its own.
    boolean passedOn =
        operand.use() == Use.VALUE
            && TreeWalk.unwrap(path).getLeaf() instanceof NewClassTree creation
            && creation.getClassBody() != null;
    Type pinned = operand.use() == Use.VALUE ? body.projection().withCapturesPinned(type) : null;
    Type saved = pinned != null ? pinned : passedOn ? projected.approximated() : projected;
    Part line = new Part.Line(body.line(path.getLeaf()));
    copier.save(
        path.getLeaf(),
        code -> {
          Code value =
              pinned == null
                  ? asExpression(path, code)
                  : Code.of("(", pinned, ") (", KnownTypes.OBJECT, ") ", code.asPrimary());
          return Code.of(
              new Part.Operand(
                  Code.of(line, value),
                  saved,
                  hint(path),
                  operand.use() == Use.OUTER,
                  body.end(path.getLeaf())));
        });
  }

  /** Puts {@code new T[]} before an array initialiser, so that it can stand anywhere. */
  Code asExpression(TreePath path, Code code) {
    return path.getLeaf() instanceof NewArrayTree array && array.getType() == null
        ? Code.of("new ", body.projection().of(javac.types().erasure(javac.type(path))), " ", code)
        : code;
  }

  /**
   * Reads a branch of a conditional or a switch. It will be assigned to a variable, whose type must
   * not become the target of a conditional that chose a box on its own.
   */
  Code branch(TreePath branch) {
    TreePath path = TreeWalk.unwrap(branch);
    Code code = copier.statement(path);
    TypeMirror type = javac.type(path);
    boolean chooses =
        path.getLeaf() instanceof ConditionalExpressionTree
            || path.getLeaf() instanceof SwitchExpressionTree;
    return chooses && type.getKind() == TypeKind.DECLARED && unboxed(type).getKind().isPrimitive()
        ? Code.of("(", body.projection().of(type), ") ", code.asPrimary())
        : code;
  }

  private boolean isValue(TreePath path) {
    Tree tree = path.getLeaf();
    boolean isName = tree instanceof IdentifierTree || tree instanceof MemberSelectTree;
    return !isName || javac.element(path) instanceof VariableElement;
  }

  /** Whether the operand has no effect, and gives the same value after the suspension. */
  private boolean canWait(TreePath path) {
    Tree tree = path.getLeaf();
    if (body.suspends(tree)) {
      return false;
    } else if (tree instanceof LambdaExpressionTree || tree instanceof LiteralTree) {
      return true;
    } else if (tree instanceof MemberReferenceTree reference) {
      TreePath qualifier = new TreePath(path, reference.getQualifierExpression());
      return reference.getMode() == MemberReferenceTree.ReferenceMode.NEW
          || qualifier.getLeaf() instanceof ParameterizedTypeTree
          || !isValue(qualifier);
    } else if ((tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
        && javac.element(path) instanceof VariableElement variable) {
      if (Set.of("this", "super", "class").contains(variable.getSimpleName().toString())) {
        return true;
      } else if (!variable.getKind().isField()) {
        return !body.isAssignedInAnExpression(variable)
            || (saveable != null && !saveable.isAssignedAlongside(path));
      } else if (isSettled(variable) && !isQualifiedByValue(path)) {
        return true;
      }
    }
    return constants.valueOf(path) != null;
  }

  /**
   * Whether a field is a constant that can be read late. Reading it must not initialise a class of
   * the user's, and {@code System.out} and its like do change.
   */
  private boolean isSettled(VariableElement field) {
    TypeElement declaring = Javac.classOf(field);
    TypeElement owner = body.method().host(javac);
    boolean isInitialised =
        declaring.equals(owner)
            || (declaring.getKind().isClass() && javac.isSubclass(owner.asType(), declaring));
    boolean isOfTheJdk =
        declaring.getQualifiedName().toString().startsWith("java.")
            && !Javac.isNamed(declaring, "java.lang.System");
    return Javac.isStatic(field)
        && field.getModifiers().contains(Modifier.FINAL)
        && (isInitialised || isOfTheJdk);
  }

  private boolean isQualifiedByValue(TreePath name) {
    return name.getLeaf() instanceof MemberSelectTree select
        && isValue(new TreePath(name, select.getExpression()));
  }

  private static String hint(TreePath path) {
    Tree tree = TreeWalk.unwrap(path).getLeaf();
    Tree named = tree instanceof MethodInvocationTree call ? call.getMethodSelect() : tree;
    if (named instanceof IdentifierTree identifier) {
      return identifier.getName() + "Value";
    }
    return named instanceof MemberSelectTree select ? select.getIdentifier() + "Value" : "operand";
  }

  /** The primitive that the type unboxes to, or else the type itself. */
  TypeMirror unboxed(TypeMirror type) {
    for (TypeKind kind : TypeKind.values()) {
      if (kind.isPrimitive() && !type.getKind().isPrimitive() && type.getKind() != TypeKind.NULL) {
        PrimitiveType primitive = javac.types().getPrimitiveType(kind);
        if (javac.types().isSubtype(type, javac.types().boxedClass(primitive).asType())) {
          return primitive;
        }
      }
    }
    return type;
  }
}
